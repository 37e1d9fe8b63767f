- event: start
  rank: 0
  t: 0
  format: 1
  journal_format: 2
  host: "node07"
  pid: 14810
  time: "2026-12-31T11:32:32.406172230Z"
  budget:
    share: 252735324
    yaml: 50481528
  rank_source: mpi
  world_size: 2
  job: "56278"
  command: ["./sample"]
  parent_pid: 14803
  online_cpus: 2
  cpus: "0-1"
  environment:
    FITRACE_DIR: "/srv/job/fitrace.data"
    FITRACE_MAX_SIZE: "1M"
    FITRACE_RUN: "sample"
    FI_NET_IFACE: "lo"
    FI_SOCKETS_IFACE: "lo"
    FI_TCP_IFACE: "lo"
    FI_UDP_IFACE: "lo"
    LD_PRELOAD: "/srv/fitrace/lib/libfitrace.so"
    OMPI_MCA_btl: "self,vader,tcp"
    OMPI_MCA_btl_tcp_if_include: "lo"
    OMPI_MCA_hwloc_base_binding_policy: "none"
    OMPI_MCA_mpi_oversubscribe: "0"
    OMPI_MCA_mpi_yield_when_idle: "1"
    OMPI_MCA_oob_tcp_if_include: "lo"
    OMPI_MCA_orte_precondition_transports: "(hidden)"
    OMPI_MCA_osc: "^ucx"
    OMPI_MCA_pmix: "^s1,s2,cray,isolated"
    OMPI_MCA_pml: "ob1"
    OMPI_MCA_rmaps_base_oversubscribe: "1"
    OMPI_MCA_shmem_RUNTIME_QUERY_hint: "mmap"
    PMIX_MCA_mca_base_component_show_load_errors: "1"
    PRTE_MCA_hwloc_default_binding_policy: "none"
    PRTE_MCA_rmaps_default_mapping_policy: ":oversubscribe"
    UCX_LOG_LEVEL: "error"
    UCX_NET_DEVICES: "lo"
    UCX_TLS: "self,sm"
  mpi_version: "3.1"
  mpi_library: "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4, repo rev: v4.1.4, May 26, 2022"
  mpi_abi: openmpi
  mpi_thread_level: MPI_THREAD_SINGLE
  mpi_tag_ub: 2147483647
- event: handle
  rank: 0
  t: 44748429
  name: MPI_COMM_WORLD
  identity: 0x5b77eff997685de0
  own_rank: 0
  size: 2
  members:
    - {first: 0, count: 2, stride: 1}
- event: path
  rank: 0
  t: 14156524
  name: path1
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 14, module: "/srv/job/sample", offset: 0x11da}
- {rank: 0, t: 14156524, id: 1, thread: 0, call: MPI_Init, args: {argc: 1, argv: ["./sample"]}, ret: MPI_SUCCESS, dur: 30352506, path: path1, at: "sample.c:14"}
- event: path
  rank: 0
  t: 44848045
  name: path2
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 15, module: "/srv/job/sample", offset: 0x11f0}
- {rank: 0, t: 44848045, id: 2, thread: 0, call: MPI_Comm_rank, args: {comm: MPI_COMM_WORLD, rank: 0}, ret: MPI_SUCCESS, dur: 12880, path: path2, at: "sample.c:15"}
- event: path
  rank: 0
  t: 44875013
  name: path3
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 17, module: "/srv/job/sample", offset: 0x11fe}
- {rank: 0, t: 44875013, id: 3, thread: 0, call: MPI_Wtime, args: {}, ret: 0.0, dur: 13457, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44888719, id: 4, thread: 0, call: MPI_Wtime, args: {}, ret: 5.99e-07, dur: 114, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44888941, id: 5, thread: 0, call: MPI_Wtime, args: {}, ret: 7.54e-07, dur: 37, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44889041, id: 6, thread: 0, call: MPI_Wtime, args: {}, ret: 8.52e-07, dur: 35, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44889111, id: 7, thread: 0, call: MPI_Wtime, args: {}, ret: 9.22e-07, dur: 35, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44889180, id: 8, thread: 0, call: MPI_Wtime, args: {}, ret: 9.89e-07, dur: 32, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44889245, id: 9, thread: 0, call: MPI_Wtime, args: {}, ret: 1.058e-06, dur: 36, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44889357, id: 10, thread: 0, call: MPI_Wtime, args: {}, ret: 1.167e-06, dur: 32, path: path3, at: "sample.c:17"}
- {rank: 0, t: 44890066, id: 11, thread: 0, call: MPI_Wtime, args: {}, ret: 1.899e-06, repeat: 992, span: 56272, dur: 29786, path: path3, at: "sample.c:17"}
- event: handle
  rank: 0
  t: 45049088
  name: MPI_INT
  size: 4
  lb: 0
  extent: 4
  true_lb: 0
  true_extent: 4
  contiguous: true
  signature:
    - {type: MPI_INT, count: 1}
  repeat: 1
- event: path
  rank: 0
  t: 45049213
  name: path4
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 20, module: "/srv/job/sample", offset: 0x127d}
                                                                                      
- {rank: 0, t: 45049213, id: 12, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6b0, count: 1, datatype: MPI_INT, source: 1, tag: 0, comm: MPI_COMM_WORLD, request: request1}, ret: MPI_SUCCESS, dur: 17769, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45110576, id: 13, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6b4, count: 1, datatype: MPI_INT, source: 1, tag: 1, comm: MPI_COMM_WORLD, request: request2}, ret: MPI_SUCCESS, dur: 533, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45114890, id: 14, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6b8, count: 1, datatype: MPI_INT, source: 1, tag: 2, comm: MPI_COMM_WORLD, request: request3}, ret: MPI_SUCCESS, dur: 332, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45115550, id: 15, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6bc, count: 1, datatype: MPI_INT, source: 1, tag: 3, comm: MPI_COMM_WORLD, request: request4}, ret: MPI_SUCCESS, dur: 97, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45115738, id: 16, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6c0, count: 1, datatype: MPI_INT, source: 1, tag: 4, comm: MPI_COMM_WORLD, request: request5}, ret: MPI_SUCCESS, dur: 27511, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45143484, id: 17, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6c4, count: 1, datatype: MPI_INT, source: 1, tag: 5, comm: MPI_COMM_WORLD, request: request6}, ret: MPI_SUCCESS, dur: 74, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45143644, id: 18, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6c8, count: 1, datatype: MPI_INT, source: 1, tag: 6, comm: MPI_COMM_WORLD, request: request7}, ret: MPI_SUCCESS, dur: 67, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45143786, id: 19, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6cc, count: 1, datatype: MPI_INT, source: 1, tag: 7, comm: MPI_COMM_WORLD, request: request8}, ret: MPI_SUCCESS, dur: 75, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45147331, id: 20, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6d0, count: 1, datatype: MPI_INT, source: 1, tag: 8, comm: MPI_COMM_WORLD, request: request9}, ret: MPI_SUCCESS, dur: 328, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45147808, id: 21, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6d4, count: 1, datatype: MPI_INT, source: 1, tag: 9, comm: MPI_COMM_WORLD, request: request10}, ret: MPI_SUCCESS, dur: 77, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45147959, id: 22, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6d8, count: 1, datatype: MPI_INT, source: 1, tag: 10, comm: MPI_COMM_WORLD, request: request11}, ret: MPI_SUCCESS, dur: 67, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45151297, id: 23, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6dc, count: 1, datatype: MPI_INT, source: 1, tag: 11, comm: MPI_COMM_WORLD, request: request12}, ret: MPI_SUCCESS, dur: 311, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45151913, id: 24, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6e0, count: 1, datatype: MPI_INT, source: 1, tag: 12, comm: MPI_COMM_WORLD, request: request13}, ret: MPI_SUCCESS, dur: 57, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45152069, id: 25, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6e4, count: 1, datatype: MPI_INT, source: 1, tag: 13, comm: MPI_COMM_WORLD, request: request14}, ret: MPI_SUCCESS, dur: 50, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45152235, id: 26, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6e8, count: 1, datatype: MPI_INT, source: 1, tag: 14, comm: MPI_COMM_WORLD, request: request15}, ret: MPI_SUCCESS, dur: 85, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45152386, id: 27, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6ec, count: 1, datatype: MPI_INT, source: 1, tag: 15, comm: MPI_COMM_WORLD, request: request16}, ret: MPI_SUCCESS, dur: 129, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45152602, id: 28, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6f0, count: 1, datatype: MPI_INT, source: 1, tag: 16, comm: MPI_COMM_WORLD, request: request17}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
                       
- {rank: 0, t: 45153021, id: 29, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6f4, count: 1, datatype: MPI_INT, source: 1, tag: 17, comm: MPI_COMM_WORLD, request: request18}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153127, id: 30, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6f8, count: 1, datatype: MPI_INT, source: 1, tag: 18, comm: MPI_COMM_WORLD, request: request19}, ret: MPI_SUCCESS, dur: 67, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153251, id: 31, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b6fc, count: 1, datatype: MPI_INT, source: 1, tag: 19, comm: MPI_COMM_WORLD, request: request20}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153420, id: 32, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b700, count: 1, datatype: MPI_INT, source: 1, tag: 20, comm: MPI_COMM_WORLD, request: request21}, ret: MPI_SUCCESS, dur: 45, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153523, id: 33, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b704, count: 1, datatype: MPI_INT, source: 1, tag: 21, comm: MPI_COMM_WORLD, request: request22}, ret: MPI_SUCCESS, dur: 168, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153750, id: 34, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b708, count: 1, datatype: MPI_INT, source: 1, tag: 22, comm: MPI_COMM_WORLD, request: request23}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45153913, id: 35, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b70c, count: 1, datatype: MPI_INT, source: 1, tag: 23, comm: MPI_COMM_WORLD, request: request24}, ret: MPI_SUCCESS, dur: 54, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154025, id: 36, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b710, count: 1, datatype: MPI_INT, source: 1, tag: 24, comm: MPI_COMM_WORLD, request: request25}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154122, id: 37, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b714, count: 1, datatype: MPI_INT, source: 1, tag: 25, comm: MPI_COMM_WORLD, request: request26}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154256, id: 38, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b718, count: 1, datatype: MPI_INT, source: 1, tag: 26, comm: MPI_COMM_WORLD, request: request27}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154361, id: 39, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b71c, count: 1, datatype: MPI_INT, source: 1, tag: 27, comm: MPI_COMM_WORLD, request: request28}, ret: MPI_SUCCESS, dur: 128, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154626, id: 40, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b720, count: 1, datatype: MPI_INT, source: 1, tag: 28, comm: MPI_COMM_WORLD, request: request29}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154726, id: 41, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b724, count: 1, datatype: MPI_INT, source: 1, tag: 29, comm: MPI_COMM_WORLD, request: request30}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154822, id: 42, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b728, count: 1, datatype: MPI_INT, source: 1, tag: 30, comm: MPI_COMM_WORLD, request: request31}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45154981, id: 43, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b72c, count: 1, datatype: MPI_INT, source: 1, tag: 31, comm: MPI_COMM_WORLD, request: request32}, ret: MPI_SUCCESS, dur: 71, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155112, id: 44, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b730, count: 1, datatype: MPI_INT, source: 1, tag: 32, comm: MPI_COMM_WORLD, request: request33}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155233, id: 45, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b734, count: 1, datatype: MPI_INT, source: 1, tag: 33, comm: MPI_COMM_WORLD, request: request34}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
             
- {rank: 0, t: 45155396, id: 46, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b738, count: 1, datatype: MPI_INT, source: 1, tag: 34, comm: MPI_COMM_WORLD, request: request35}, ret: MPI_SUCCESS, dur: 114, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155605, id: 47, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b73c, count: 1, datatype: MPI_INT, source: 1, tag: 35, comm: MPI_COMM_WORLD, request: request36}, ret: MPI_SUCCESS, dur: 47, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155710, id: 48, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b740, count: 1, datatype: MPI_INT, source: 1, tag: 36, comm: MPI_COMM_WORLD, request: request37}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155809, id: 49, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b744, count: 1, datatype: MPI_INT, source: 1, tag: 37, comm: MPI_COMM_WORLD, request: request38}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45155925, id: 50, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b748, count: 1, datatype: MPI_INT, source: 1, tag: 38, comm: MPI_COMM_WORLD, request: request39}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156027, id: 51, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b74c, count: 1, datatype: MPI_INT, source: 1, tag: 39, comm: MPI_COMM_WORLD, request: request40}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156173, id: 52, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b750, count: 1, datatype: MPI_INT, source: 1, tag: 40, comm: MPI_COMM_WORLD, request: request41}, ret: MPI_SUCCESS, dur: 92, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156337, id: 53, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b754, count: 1, datatype: MPI_INT, source: 1, tag: 41, comm: MPI_COMM_WORLD, request: request42}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156459, id: 54, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b758, count: 1, datatype: MPI_INT, source: 1, tag: 42, comm: MPI_COMM_WORLD, request: request43}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156624, id: 55, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b75c, count: 1, datatype: MPI_INT, source: 1, tag: 43, comm: MPI_COMM_WORLD, request: request44}, ret: MPI_SUCCESS, dur: 53, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156748, id: 56, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b760, count: 1, datatype: MPI_INT, source: 1, tag: 44, comm: MPI_COMM_WORLD, request: request45}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156885, id: 57, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b764, count: 1, datatype: MPI_INT, source: 1, tag: 45, comm: MPI_COMM_WORLD, request: request46}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45156991, id: 58, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b768, count: 1, datatype: MPI_INT, source: 1, tag: 46, comm: MPI_COMM_WORLD, request: request47}, ret: MPI_SUCCESS, dur: 127, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45157221, id: 59, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b76c, count: 1, datatype: MPI_INT, source: 1, tag: 47, comm: MPI_COMM_WORLD, request: request48}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45157324, id: 60, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b770, count: 1, datatype: MPI_INT, source: 1, tag: 48, comm: MPI_COMM_WORLD, request: request49}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45157492, id: 61, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b774, count: 1, datatype: MPI_INT, source: 1, tag: 49, comm: MPI_COMM_WORLD, request: request50}, ret: MPI_SUCCESS, dur: 69, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45157621, id: 62, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b778, count: 1, datatype: MPI_INT, source: 1, tag: 50, comm: MPI_COMM_WORLD, request: request51}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
             
- {rank: 0, t: 45157732, id: 63, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b77c, count: 1, datatype: MPI_INT, source: 1, tag: 51, comm: MPI_COMM_WORLD, request: request52}, ret: MPI_SUCCESS, dur: 61, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45157890, id: 64, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b780, count: 1, datatype: MPI_INT, source: 1, tag: 52, comm: MPI_COMM_WORLD, request: request53}, ret: MPI_SUCCESS, dur: 126, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158074, id: 65, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b784, count: 1, datatype: MPI_INT, source: 1, tag: 53, comm: MPI_COMM_WORLD, request: request54}, ret: MPI_SUCCESS, dur: 51, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158217, id: 66, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b788, count: 1, datatype: MPI_INT, source: 1, tag: 54, comm: MPI_COMM_WORLD, request: request55}, ret: MPI_SUCCESS, dur: 36, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158310, id: 67, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b78c, count: 1, datatype: MPI_INT, source: 1, tag: 55, comm: MPI_COMM_WORLD, request: request56}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158436, id: 68, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b790, count: 1, datatype: MPI_INT, source: 1, tag: 56, comm: MPI_COMM_WORLD, request: request57}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158542, id: 69, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b794, count: 1, datatype: MPI_INT, source: 1, tag: 57, comm: MPI_COMM_WORLD, request: request58}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158653, id: 70, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b798, count: 1, datatype: MPI_INT, source: 1, tag: 58, comm: MPI_COMM_WORLD, request: request59}, ret: MPI_SUCCESS, dur: 134, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45158867, id: 71, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b79c, count: 1, datatype: MPI_INT, source: 1, tag: 59, comm: MPI_COMM_WORLD, request: request60}, ret: MPI_SUCCESS, dur: 35, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159020, id: 72, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7a0, count: 1, datatype: MPI_INT, source: 1, tag: 60, comm: MPI_COMM_WORLD, request: request61}, ret: MPI_SUCCESS, dur: 48, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159223, id: 73, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7a4, count: 1, datatype: MPI_INT, source: 1, tag: 61, comm: MPI_COMM_WORLD, request: request62}, ret: MPI_SUCCESS, dur: 35, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159314, id: 74, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7a8, count: 1, datatype: MPI_INT, source: 1, tag: 62, comm: MPI_COMM_WORLD, request: request63}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159455, id: 75, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7ac, count: 1, datatype: MPI_INT, source: 1, tag: 63, comm: MPI_COMM_WORLD, request: request64}, ret: MPI_SUCCESS, dur: 45, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159556, id: 76, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7b0, count: 1, datatype: MPI_INT, source: 1, tag: 64, comm: MPI_COMM_WORLD, request: request65}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159662, id: 77, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7b4, count: 1, datatype: MPI_INT, source: 1, tag: 65, comm: MPI_COMM_WORLD, request: request66}, ret: MPI_SUCCESS, dur: 151, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45159911, id: 78, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7b8, count: 1, datatype: MPI_INT, source: 1, tag: 66, comm: MPI_COMM_WORLD, request: request67}, ret: MPI_SUCCESS, dur: 46, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45160015, id: 79, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7bc, count: 1, datatype: MPI_INT, source: 1, tag: 67, comm: MPI_COMM_WORLD, request: request68}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
            
- {rank: 0, t: 45160147, id: 80, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7c0, count: 1, datatype: MPI_INT, source: 1, tag: 68, comm: MPI_COMM_WORLD, request: request69}, ret: MPI_SUCCESS, dur: 20642, path: path4, at: "sample.c:20"}
- {rank: 0, t: 45180957, id: 81, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffde211b7c4, count: 1, datatype: MPI_INT, source: 1, tag: 69, comm: MPI_COMM_WORLD, request: request70}, ret: MPI_SUCCESS, dur: 78, path: path4, at: "sample.c:20"}
- event: path
  rank: 0
  t: 45213007
  name: path5
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 24, module: "/srv/job/sample", offset: 0x1309}
- {rank: 0, t: 45213007, id: 82, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: [request1, request2, request3, request4, request5, request6, request7, request8, request9, request10, request11, request12, request13, request14, request15, request16, request17, request18, request19, request20, request21, request22, request23, request24, request25, request26, request27, request28, request29, request30, request31, request32, request33, request34, request35, request36, request37, request38, request39, request40, request41, request42, request43, request44, request45, request46, request47, request48, request49, request50, request51, request52, request53, request54, request55, request56, request57, request58, request59, request60, request61, request62, request63, request64, request65, request66, request67, request68, request69, request70], index: 0, status: {source: 1, tag: 0, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, completes: [12], requests_completed: [request1], ret: MPI_SUCCESS, dur: 41309, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45259201, id: 83, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 1, status: {source: 1, tag: 1, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 82, requests_removed: [request1], completes: [13], requests_completed: [request2], ret: MPI_SUCCESS, truncated: true, dur: 433, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45260272, id: 84, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 2, status: {source: 1, tag: 2, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 83, requests_removed: [request2], completes: [14], requests_completed: [request3], ret: MPI_SUCCESS, truncated: true, dur: 123, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45260804, id: 85, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 3, status: {source: 1, tag: 3, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 84, requests_removed: [request3], completes: [15], requests_completed: [request4], ret: MPI_SUCCESS, truncated: true, dur: 89, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45261233, id: 86, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 4, status: {source: 1, tag: 4, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 85, requests_removed: [request4], completes: [16], requests_completed: [request5], ret: MPI_SUCCESS, truncated: true, dur: 100, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45261643, id: 87, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 5, status: {source: 1, tag: 5, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 86, requests_removed: [request5], completes: [17], requests_completed: [request6], ret: MPI_SUCCESS, truncated: true, dur: 103, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45262046, id: 88, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 6, status: {source: 1, tag: 6, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 87, requests_removed: [request6], completes: [18], requests_completed: [request7], ret: MPI_SUCCESS, truncated: true, dur: 103, path: path5, at: "sample.c:24"}
                                                                                                                                                                 
- {rank: 0, t: 45262417, id: 89, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 7, status: {source: 1, tag: 7, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 88, requests_removed: [request7], completes: [19], requests_completed: [request8], ret: MPI_SUCCESS, truncated: true, dur: 101, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45263092, id: 90, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 8, status: {source: 1, tag: 8, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 89, requests_removed: [request8], completes: [20], requests_completed: [request9], ret: MPI_SUCCESS, truncated: true, dur: 28215, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45291812, id: 91, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 9, status: {source: 1, tag: 9, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 90, requests_removed: [request9], completes: [21], requests_completed: [request10], ret: MPI_SUCCESS, truncated: true, dur: 130, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45292260, id: 92, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 10, status: {source: 1, tag: 10, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 91, requests_removed: [request10], completes: [22], requests_completed: [request11], ret: MPI_SUCCESS, truncated: true, dur: 120, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45292744, id: 93, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 11, status: {source: 1, tag: 11, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 92, requests_removed: [request11], completes: [23], requests_completed: [request12], ret: MPI_SUCCESS, truncated: true, dur: 104, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45293124, id: 94, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 12, status: {source: 1, tag: 12, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 93, requests_removed: [request12], completes: [24], requests_completed: [request13], ret: MPI_SUCCESS, truncated: true, dur: 123, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45293576, id: 95, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 13, status: {source: 1, tag: 13, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 94, requests_removed: [request13], completes: [25], requests_completed: [request14], ret: MPI_SUCCESS, truncated: true, dur: 104, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45293964, id: 96, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 14, status: {source: 1, tag: 14, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 95, requests_removed: [request14], completes: [26], requests_completed: [request15], ret: MPI_SUCCESS, truncated: true, dur: 103, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45294448, id: 97, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 15, status: {source: 1, tag: 15, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 96, requests_removed: [request15], completes: [27], requests_completed: [request16], ret: MPI_SUCCESS, truncated: true, dur: 602, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45295354, id: 98, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 16, status: {source: 1, tag: 16, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 97, requests_removed: [request16], completes: [28], requests_completed: [request17], ret: MPI_SUCCESS, truncated: true, dur: 2107, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                                                           
- {rank: 0, t: 45297805, id: 99, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 17, status: {source: 1, tag: 17, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 98, requests_removed: [request17], completes: [29], requests_completed: [request18], ret: MPI_SUCCESS, truncated: true, dur: 145, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45298296, id: 100, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 18, status: {source: 1, tag: 18, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 99, requests_removed: [request18], completes: [30], requests_completed: [request19], ret: MPI_SUCCESS, truncated: true, dur: 133, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45298718, id: 101, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 19, status: {source: 1, tag: 19, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 100, requests_removed: [request19], completes: [31], requests_completed: [request20], ret: MPI_SUCCESS, truncated: true, dur: 116, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45299140, id: 102, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 20, status: {source: 1, tag: 20, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 101, requests_removed: [request20], completes: [32], requests_completed: [request21], ret: MPI_SUCCESS, truncated: true, dur: 114, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45299569, id: 103, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 21, status: {source: 1, tag: 21, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 102, requests_removed: [request21], completes: [33], requests_completed: [request22], ret: MPI_SUCCESS, truncated: true, dur: 115, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45299970, id: 104, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 22, status: {source: 1, tag: 22, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 103, requests_removed: [request22], completes: [34], requests_completed: [request23], ret: MPI_SUCCESS, truncated: true, dur: 200, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45300509, id: 105, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 23, status: {source: 1, tag: 23, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 104, requests_removed: [request23], completes: [35], requests_completed: [request24], ret: MPI_SUCCESS, truncated: true, dur: 116, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45300930, id: 106, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 24, status: {source: 1, tag: 24, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 105, requests_removed: [request24], completes: [36], requests_completed: [request25], ret: MPI_SUCCESS, truncated: true, dur: 127, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45301391, id: 107, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 25, status: {source: 1, tag: 25, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 106, requests_removed: [request25], completes: [37], requests_completed: [request26], ret: MPI_SUCCESS, truncated: true, dur: 135, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45301802, id: 108, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 26, status: {source: 1, tag: 26, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 107, requests_removed: [request26], completes: [38], requests_completed: [request27], ret: MPI_SUCCESS, truncated: true, dur: 140, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                                  
- {rank: 0, t: 45302252, id: 109, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 27, status: {source: 1, tag: 27, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 108, requests_removed: [request27], completes: [39], requests_completed: [request28], ret: MPI_SUCCESS, truncated: true, dur: 136, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45302655, id: 110, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 28, status: {source: 1, tag: 28, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 109, requests_removed: [request28], completes: [40], requests_completed: [request29], ret: MPI_SUCCESS, truncated: true, dur: 1706, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45304685, id: 111, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 29, status: {source: 1, tag: 29, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 110, requests_removed: [request29], completes: [41], requests_completed: [request30], ret: MPI_SUCCESS, truncated: true, dur: 184, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45305160, id: 112, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 30, status: {source: 1, tag: 30, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 111, requests_removed: [request30], completes: [42], requests_completed: [request31], ret: MPI_SUCCESS, truncated: true, dur: 154, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45305574, id: 113, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 31, status: {source: 1, tag: 31, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 112, requests_removed: [request31], completes: [43], requests_completed: [request32], ret: MPI_SUCCESS, truncated: true, dur: 132, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45306012, id: 114, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 32, status: {source: 1, tag: 32, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 113, requests_removed: [request32], completes: [44], requests_completed: [request33], ret: MPI_SUCCESS, truncated: true, dur: 134, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45306429, id: 115, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 33, status: {source: 1, tag: 33, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 114, requests_removed: [request33], completes: [45], requests_completed: [request34], ret: MPI_SUCCESS, truncated: true, dur: 133, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45306881, id: 116, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 34, status: {source: 1, tag: 34, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 115, requests_removed: [request34], completes: [46], requests_completed: [request35], ret: MPI_SUCCESS, truncated: true, dur: 151, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45307321, id: 117, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 35, status: {source: 1, tag: 35, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 116, requests_removed: [request35], completes: [47], requests_completed: [request36], ret: MPI_SUCCESS, truncated: true, dur: 139, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45307769, id: 118, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 36, status: {source: 1, tag: 36, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 117, requests_removed: [request36], completes: [48], requests_completed: [request37], ret: MPI_SUCCESS, truncated: true, dur: 145, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                              
- {rank: 0, t: 45308208, id: 119, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 37, status: {source: 1, tag: 37, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 118, requests_removed: [request37], completes: [49], requests_completed: [request38], ret: MPI_SUCCESS, truncated: true, dur: 140, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45308622, id: 120, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 38, status: {source: 1, tag: 38, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 119, requests_removed: [request38], completes: [50], requests_completed: [request39], ret: MPI_SUCCESS, truncated: true, dur: 143, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45309079, id: 121, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 39, status: {source: 1, tag: 39, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 120, requests_removed: [request39], completes: [51], requests_completed: [request40], ret: MPI_SUCCESS, truncated: true, dur: 161, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45309505, id: 122, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 40, status: {source: 1, tag: 40, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 121, requests_removed: [request40], completes: [52], requests_completed: [request41], ret: MPI_SUCCESS, truncated: true, dur: 191, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45310010, id: 123, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 41, status: {source: 1, tag: 41, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 122, requests_removed: [request41], completes: [53], requests_completed: [request42], ret: MPI_SUCCESS, truncated: true, dur: 165, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45310466, id: 124, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 42, status: {source: 1, tag: 42, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 123, requests_removed: [request42], completes: [54], requests_completed: [request43], ret: MPI_SUCCESS, truncated: true, dur: 179, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45310976, id: 125, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 43, status: {source: 1, tag: 43, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 124, requests_removed: [request43], completes: [55], requests_completed: [request44], ret: MPI_SUCCESS, truncated: true, dur: 169, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45311419, id: 126, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 44, status: {source: 1, tag: 44, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 125, requests_removed: [request44], completes: [56], requests_completed: [request45], ret: MPI_SUCCESS, truncated: true, dur: 179, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45311876, id: 127, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 45, status: {source: 1, tag: 45, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 126, requests_removed: [request45], completes: [57], requests_completed: [request46], ret: MPI_SUCCESS, truncated: true, dur: 169, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45312410, id: 128, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 46, status: {source: 1, tag: 46, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 127, requests_removed: [request46], completes: [58], requests_completed: [request47], ret: MPI_SUCCESS, truncated: true, dur: 177, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                               
- {rank: 0, t: 45312839, id: 129, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 47, status: {source: 1, tag: 47, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 128, requests_removed: [request47], completes: [59], requests_completed: [request48], ret: MPI_SUCCESS, truncated: true, dur: 184, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45313332, id: 130, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 48, status: {source: 1, tag: 48, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 129, requests_removed: [request48], completes: [60], requests_completed: [request49], ret: MPI_SUCCESS, truncated: true, dur: 221, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45313854, id: 131, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 49, status: {source: 1, tag: 49, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 130, requests_removed: [request49], completes: [61], requests_completed: [request50], ret: MPI_SUCCESS, truncated: true, dur: 191, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45314324, id: 132, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 50, status: {source: 1, tag: 50, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 131, requests_removed: [request50], completes: [62], requests_completed: [request51], ret: MPI_SUCCESS, truncated: true, dur: 189, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45314761, id: 133, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 51, status: {source: 1, tag: 51, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 132, requests_removed: [request51], completes: [63], requests_completed: [request52], ret: MPI_SUCCESS, truncated: true, dur: 193, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45315328, id: 134, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 52, status: {source: 1, tag: 52, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 133, requests_removed: [request52], completes: [64], requests_completed: [request53], ret: MPI_SUCCESS, truncated: true, dur: 210, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45315872, id: 135, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 53, status: {source: 1, tag: 53, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 134, requests_removed: [request53], completes: [65], requests_completed: [request54], ret: MPI_SUCCESS, truncated: true, dur: 227, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45316421, id: 136, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 54, status: {source: 1, tag: 54, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 135, requests_removed: [request54], completes: [66], requests_completed: [request55], ret: MPI_SUCCESS, truncated: true, dur: 193, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45316892, id: 137, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 55, status: {source: 1, tag: 55, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 136, requests_removed: [request55], completes: [67], requests_completed: [request56], ret: MPI_SUCCESS, truncated: true, dur: 183, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45317348, id: 138, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 56, status: {source: 1, tag: 56, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 137, requests_removed: [request56], completes: [68], requests_completed: [request57], ret: MPI_SUCCESS, truncated: true, dur: 191, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                               
- {rank: 0, t: 45317817, id: 139, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 57, status: {source: 1, tag: 57, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 138, requests_removed: [request57], completes: [69], requests_completed: [request58], ret: MPI_SUCCESS, truncated: true, dur: 205, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45318288, id: 140, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 58, status: {source: 1, tag: 58, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 139, requests_removed: [request58], completes: [70], requests_completed: [request59], ret: MPI_SUCCESS, truncated: true, dur: 217, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45318788, id: 141, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 59, status: {source: 1, tag: 59, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 140, requests_removed: [request59], completes: [71], requests_completed: [request60], ret: MPI_SUCCESS, truncated: true, dur: 189, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45319246, id: 142, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 60, status: {source: 1, tag: 60, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 141, requests_removed: [request60], completes: [72], requests_completed: [request61], ret: MPI_SUCCESS, truncated: true, dur: 2846, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45322435, id: 143, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 61, status: {source: 1, tag: 61, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 142, requests_removed: [request61], completes: [73], requests_completed: [request62], ret: MPI_SUCCESS, truncated: true, dur: 208, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45322932, id: 144, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 62, status: {source: 1, tag: 62, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 143, requests_removed: [request62], completes: [74], requests_completed: [request63], ret: MPI_SUCCESS, truncated: true, dur: 194, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45323511, id: 145, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 63, status: {source: 1, tag: 63, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 144, requests_removed: [request63], completes: [75], requests_completed: [request64], ret: MPI_SUCCESS, truncated: true, dur: 264, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45324117, id: 146, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 64, status: {source: 1, tag: 64, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 145, requests_removed: [request64], completes: [76], requests_completed: [request65], ret: MPI_SUCCESS, truncated: true, dur: 2844, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45327328, id: 147, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 65, status: {source: 1, tag: 65, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 146, requests_removed: [request65], completes: [77], requests_completed: [request66], ret: MPI_SUCCESS, truncated: true, dur: 211, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45327887, id: 148, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 66, status: {source: 1, tag: 66, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 147, requests_removed: [request66], completes: [78], requests_completed: [request67], ret: MPI_SUCCESS, truncated: true, dur: 221, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                             
- {rank: 0, t: 45328342, id: 149, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 67, status: {source: 1, tag: 67, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 148, requests_removed: [request67], completes: [79], requests_completed: [request68], ret: MPI_SUCCESS, truncated: true, dur: 201, path: path5, at: "sample.c:24"}
- {rank: 0, t: 45328780, id: 150, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 68, status: {source: 1, tag: 68, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 149, requests_removed: [request68], completes: [80], requests_completed: [request69], ret: MPI_SUCCESS, truncated: true, dur: 209, path: path5, at: "sample.c:24"}
- event: waiting
  rank: 0
  t: 1267681888
  id: 151
  thread: 0
  function: MPI_Waitany
  args:
    count: 70
    array_of_requests: null
    index: null
    status: null
  at: "sample.c:24"
  polling: false
  seconds: 1.2
  busy_threads: 0
- event: signal
  rank: 0
  t: 2492976288
  signal: SIGTERM
  fatal: true
  sender: 14803
  thread: 0
  tid: 14810
  backtrace:
    - {function: "__GI_sched_yield", file: "../sysdeps/unix/syscall-template.S", line: 120, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0xee017}
    - {function: "ompi_request_default_wait_any", file: null, line: null, module: "/lib/x86_64-linux-gnu/libmpi.so.40", offset: 0x51fb5, build_id: "2a2f4d8c4f8dc5dcc63f6789a50f3ab49f61e168"}
    - {function: "MPI_Waitany", file: null, line: null, module: "/lib/x86_64-linux-gnu/libmpi.so.40", offset: 0x96953, build_id: "2a2f4d8c4f8dc5dcc63f6789a50f3ab49f61e168"}
    - {function: "main", file: "/srv/job/sample.c", line: 24, module: "/srv/job/sample", offset: 0x1309}
    - {function: "__libc_start_call_main", file: "../sysdeps/nptl/libc_start_call_main.h", line: 58, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0x2724a}
    - {function: "__libc_start_main_impl", file: "../csu/libc-start.c", line: 360, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0x27305}
    - {function: "_start", file: null, line: null, module: "/srv/job/sample", offset: 0x10e1, build_id: "e865e2312440094433c0194fee861b167a11bc00"}
  in_progress:
    - id: 151
      thread: 0
      function: MPI_Waitany
      at: "sample.c:24"
  pending:
    - name: request70
      made_by: 81
      at: "sample.c:20"
      function: MPI_Irecv
      source: 1
      recv_tag: 69
      comm: MPI_COMM_WORLD
  pending_count: 1
- {rank: 0, t: 45329268, id: 151, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: null, status: null}, requests_since: 150, requests_removed: [request69], truncated: true, unfinished: true, dur: 2447655166, path: path5, at: "sample.c:24"}
