# Every role that a function may have, and every use that a field may have. The generator refuses
# any other word. docs/roles.md says what each means.

role life
    init finalize session abort constructor free commit
role progress
    local query nonblocking persistent
role point_to_point
    send receive probe matched standard synchronous buffered ready
    partitioned partition_ready partition_test
role requests
    start wait test one all any some peek cancel generalized
role collectives
    collective barrier broadcast gather scatter allgather alltoall reduce allreduce reduce_scatter
    scan exscan neighbour bridge among_group
role one_sided
    rma put get accumulate attach detach
    rma_sync fence lock unlock flush all_targets origin_only memory_sync
    access_start access_complete expose_post expose_wait
role files
    io read write split_begin split_end
role libfabric
    fi-discover fi-open fi-close fi-register fi-cancel fi-poll fi-errors
    fi-transfer fi-send fi-receive fi-rma fi-atomic fi-collective

use any_call
    error code made freed bytes
use objects
    comm win file group type info object hints children
use buffers
    send_buffer send_count send_counts send_displs send_type send_types send_bytes
    recv_buffer recv_count recv_counts recv_displs recv_type recv_types recv_bytes
use point_to_point
    dest source send_tag recv_tag message partitions peer sender_ignored
use requests
    request requests awaits completes status statuses index indices flag entries
    request_set requests_since requests_added requests_removed requests_completed
use collectives
    root op sequence
use one_sided
    target target_disp target_count target_type lock_type assert epoch base size
use datatypes
    old_type block_count block_length stride byte_stride displs byte_displs sizes subsizes starts
    order
use files
    offset
