# Starting, completing and freeing requests; statuses.

function MPI_Wait roles="wait one" hot=yes
    request:ref.request status:filled.status
function MPI_Test roles="test one" fruitless=!*flag hot=yes
    request:ref.request flag:out.bool@flag status:filled.status
function MPI_Request_get_status roles="test one peek" fruitless=!*flag
    request flag:out.bool@flag status:filled.status

parameters requests
    count:int array_of_requests:request[count]

function MPI_Waitall roles="wait all" hot=yes
    +requests array_of_statuses:filled.status[count]
    after "ret = ftr_mpi_result_as_if_ignored(&call, wait, ret, NULL)"
function MPI_Testall roles="test all" fruitless=!*flag hot=yes
    +requests flag:out.bool@flag array_of_statuses:filled.status[count]
    after "ret = ftr_mpi_result_as_if_ignored(&call, wait, ret, flag)"
function MPI_Request_get_status_all roles="test all peek" fruitless=!*flag
    +requests flag:out.bool@flag array_of_statuses:filled.status[count]

parameters which
    index:out.maybe_int@index even_if=ftr_mpi_operation_failed(error)

function MPI_Waitany roles="wait any"
    +requests +which status:filled.status
function MPI_Testany roles="test any" fruitless=!*flag hot=yes
    +requests +which flag:out.bool@flag status:filled.status
function MPI_Request_get_status_any roles="test any peek" fruitless=!*flag
    +requests +which flag:out.bool@flag status:filled.status

parameters some
    incount:int array_of_requests:request[incount]
    outcount:out.maybe_int even_if="error == MPI_ERR_IN_STATUS"
    array_of_indices:out.int[*outcount]@indices even_if="error == MPI_ERR_IN_STATUS"
    array_of_statuses:filled.status[incount]

function MPI_Waitsome roles="wait some"
    +some
function MPI_Testsome roles="test some" fruitless=!*outcount
    +some
function MPI_Request_get_status_some roles="test some peek" fruitless=!*outcount
    +some

function MPI_Start roles=start
    request:ref.request
function MPI_Startall roles=start
    +requests
function MPI_Request_free roles="local free"
    request:ref.request@freed
function MPI_Cancel roles="local cancel"
    request:ref.request
    before "request_record->cancelling = true"

function MPI_Grequest_start roles="local nonblocking generalized"
    query_fn:callback free_fn:callback cancel_fn:callback extra_state:pointer request:new.request
function MPI_Grequest_complete roles=local
    request

# Statuses

function MPI_Get_count MPI_Get_elements roles=query
    status datatype count:out.maybe_count
function MPI_Get_elements_x roles=query
    status datatype count:out.maybe_bigcount
function MPI_Test_cancelled roles=query
    status flag:out.bool
function MPI_Status_get_source roles=query
    status source:out.rank
function MPI_Status_get_tag roles=query
    status tag:out.tag
function MPI_Status_get_error roles=query
    status err:out.error

# The status that these fill may hold anything so far, so only its address is shown.
function MPI_Status_set_source roles=local
    status:pointer source:rank
function MPI_Status_set_tag roles=local
    status:pointer tag
function MPI_Status_set_error roles=local
    status:pointer err:error
function MPI_Status_set_cancelled roles=local
    status:pointer flag:bool
function MPI_Status_set_elements roles=local
    status:pointer datatype count
function MPI_Status_set_elements_x roles=local
    status:pointer datatype count:bigcount
