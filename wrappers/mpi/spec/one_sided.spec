# Windows, one-sided communication and its synchronisation.

function MPI_Win_create roles=collective
    base:pointer size:aint disp_unit:displ info comm win:new.win
    success 'ftr_mpi_win_holds(win_record, "create", base, size, disp_unit)'
function MPI_Win_allocate roles=collective
    size:aint disp_unit:displ info comm baseptr:out.pointer win:new.win
    success 'ftr_mpi_win_holds(win_record, "allocate", size ? *baseptr : NULL, size, disp_unit)'
function MPI_Win_allocate_shared roles=collective
    size:aint disp_unit:displ info comm baseptr:out.pointer win:new.win
    success 'ftr_mpi_win_holds(win_record, "shared", size ? *baseptr : NULL, size, disp_unit)'
function MPI_Win_create_dynamic roles=collective
    info comm win:new.win
    success 'ftr_mpi_win_holds(win_record, "dynamic", NULL, 0, 1)'
function MPI_Win_attach roles="local attach"
    win base:pointer@base size:aint@size
function MPI_Win_detach roles="local detach"
    win base:pointer@base
function MPI_Win_free roles=collective
    win:freed.win

function MPI_Win_shared_query roles=query
    win rank size:out.aint disp_unit:out.displ baseptr:out.pointer
function MPI_Win_get_group roles=local
    win group:shared.group
function MPI_Win_set_info roles=collective
    win info
function MPI_Win_get_info roles=local
    win info_used:new.info
function MPI_Win_set_name roles=local
    win win_name:string
    success "ftr_mpi_label(thread, &win_record->handle, win_name)"
function MPI_Win_get_name roles=query
    win win_name:filled.string resultlen:out.int

# Communication

enum epoch
    none fence start lock lock_all

term reads_origin "op != MPI_NO_OP"

parameters origin
    origin_addr:buffer@send_buffer origin_count:count@send_count origin_datatype:datatype@send_type
parameters target_place
    target_rank:rank@target target_disp:aint@target_disp
parameters target
    +target_place target_count:count@target_count target_datatype:datatype@target_type

function MPI_Put roles="rma put" nonblocking=MPI_Rput
    +origin +target win
function MPI_Get roles="rma get" nonblocking=MPI_Rget
    origin_addr:buffer@recv_buffer origin_count:count@recv_count origin_datatype:datatype@recv_type
    +target win
function MPI_Accumulate roles="rma accumulate" nonblocking=MPI_Raccumulate
    +origin +target op@op win
function MPI_Get_accumulate roles="rma accumulate get" nonblocking=MPI_Rget_accumulate
    +origin when=reads_origin
    result_addr:buffer@recv_buffer result_count:count@recv_count result_datatype:datatype@recv_type
    +target op@op win
function MPI_Fetch_and_op roles="rma accumulate get"
    origin_addr:buffer@send_buffer when=reads_origin
    result_addr:buffer@recv_buffer datatype@send_type@recv_type@target_type +target_place op@op win
function MPI_Compare_and_swap roles="rma accumulate get"
    origin_addr:buffer@send_buffer compare_addr:buffer result_addr:buffer@recv_buffer
    datatype@send_type@recv_type@target_type +target_place win

# Synchronisation

function MPI_Win_fence roles="collective rma_sync fence"
    assert:assertion@assert win
    success "win_record->fenced = !(assert & MPI_MODE_NOSUCCEED)"
function MPI_Win_start roles="rma_sync access_start"
    group@group assert:assertion@assert win
    success "ftr_mpi_win_start(win_record, group_record)"
function MPI_Win_complete roles="rma_sync access_complete"
    win
    success "win_record->started = false"
function MPI_Win_post roles="rma_sync expose_post"
    group@group assert:assertion@assert win
    success "win_record->exposed = true"
function MPI_Win_wait roles="rma_sync expose_wait"
    win
    success "win_record->exposed = false"
function MPI_Win_test roles="rma_sync expose_wait test" fruitless=!*flag
    win flag:out.bool@flag
    success "win_record->exposed = !*flag"
function MPI_Win_lock roles="rma_sync lock"
    lock_type@lock_type rank@target assert:assertion@assert win
    success "ftr_mpi_win_lock(win_record, rank, true)"
function MPI_Win_unlock roles="rma_sync unlock"
    rank@target win
    success "ftr_mpi_win_lock(win_record, rank, false)"
function MPI_Win_lock_all roles="rma_sync lock all_targets"
    assert:assertion@assert win
    success "win_record->locked_all = true"
function MPI_Win_unlock_all roles="rma_sync unlock all_targets"
    win
    success "win_record->locked_all = false"
function MPI_Win_flush roles="rma_sync flush"
    rank@target win
function MPI_Win_flush_local roles="rma_sync flush origin_only"
    rank@target win
function MPI_Win_flush_all roles="rma_sync flush all_targets"
    win
function MPI_Win_flush_local_all roles="rma_sync flush all_targets origin_only"
    win
function MPI_Win_sync roles="query rma_sync memory_sync"
    win
