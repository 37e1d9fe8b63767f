- event: start
  rank: 0
  t: 0
  format: 1
  journal_format: 2
  host: "node07"
  pid: 32753
  time: "2026-12-31T09:49:49.291326966Z"
  budget:
    share: 252735324
    yaml: 50481528
  rank_source: mpi
  world_size: 2
  job: "40410"
  command: ["./sample"]
  parent_pid: 32735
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
  t: 96139815
  name: MPI_COMM_WORLD
  identity: 0x5b77eff997685de0
  own_rank: 0
  size: 2
  members:
    - {first: 0, count: 2, stride: 1}
- event: path
  rank: 0
  t: 21319087
  name: path1
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 14, module: "/srv/job/sample", offset: 0x11da}
- {rank: 0, t: 21319087, id: 1, thread: 0, call: MPI_Init, args: {argc: 1, argv: ["./sample"]}, ret: MPI_SUCCESS, dur: 74580668, path: path1, at: "sample.c:14"}
- event: path
  rank: 0
  t: 96250387
  name: path2
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 15, module: "/srv/job/sample", offset: 0x11f0}
- {rank: 0, t: 96250387, id: 2, thread: 0, call: MPI_Comm_rank, args: {comm: MPI_COMM_WORLD, rank: 0}, ret: MPI_SUCCESS, dur: 6735, path: path2, at: "sample.c:15"}
- event: path
  rank: 0
  t: 96271613
  name: path3
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 17, module: "/srv/job/sample", offset: 0x11fe}
- {rank: 0, t: 96271613, id: 3, thread: 0, call: MPI_Wtime, args: {}, ret: 0.0, dur: 10966, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283133, id: 4, thread: 0, call: MPI_Wtime, args: {}, ret: 7.85e-07, dur: 83, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283322, id: 5, thread: 0, call: MPI_Wtime, args: {}, ret: 9.46e-07, dur: 40, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283427, id: 6, thread: 0, call: MPI_Wtime, args: {}, ret: 1.048e-06, dur: 37, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283510, id: 7, thread: 0, call: MPI_Wtime, args: {}, ret: 1.13e-06, dur: 37, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283579, id: 8, thread: 0, call: MPI_Wtime, args: {}, ret: 1.199e-06, dur: 36, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283645, id: 9, thread: 0, call: MPI_Wtime, args: {}, ret: 1.266e-06, dur: 38, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283780, id: 10, thread: 0, call: MPI_Wtime, args: {}, ret: 1.397e-06, dur: 34, path: path3, at: "sample.c:17"}
- {rank: 0, t: 96283845, id: 11, thread: 0, call: MPI_Wtime, args: {}, ret: 2.425e-06, repeat: 992, span: 59492, dur: 32716, path: path3, at: "sample.c:17"}
- event: handle
  rank: 0
  t: 96434613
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
  t: 96434784
  name: path4
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 20, module: "/srv/job/sample", offset: 0x127d}
                                                                                      
- {rank: 0, t: 96434784, id: 12, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28970, count: 1, datatype: MPI_INT, source: 1, tag: 0, comm: MPI_COMM_WORLD, request: request1}, ret: MPI_SUCCESS, dur: 16219, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96492333, id: 13, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28974, count: 1, datatype: MPI_INT, source: 1, tag: 1, comm: MPI_COMM_WORLD, request: request2}, ret: MPI_SUCCESS, dur: 557, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96496561, id: 14, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28978, count: 1, datatype: MPI_INT, source: 1, tag: 2, comm: MPI_COMM_WORLD, request: request3}, ret: MPI_SUCCESS, dur: 317, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96500208, id: 15, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d2897c, count: 1, datatype: MPI_INT, source: 1, tag: 3, comm: MPI_COMM_WORLD, request: request4}, ret: MPI_SUCCESS, dur: 300, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96500705, id: 16, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28980, count: 1, datatype: MPI_INT, source: 1, tag: 4, comm: MPI_COMM_WORLD, request: request5}, ret: MPI_SUCCESS, dur: 26807, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96527630, id: 17, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28984, count: 1, datatype: MPI_INT, source: 1, tag: 5, comm: MPI_COMM_WORLD, request: request6}, ret: MPI_SUCCESS, dur: 155, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96527873, id: 18, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28988, count: 1, datatype: MPI_INT, source: 1, tag: 6, comm: MPI_COMM_WORLD, request: request7}, ret: MPI_SUCCESS, dur: 70, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96528110, id: 19, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d2898c, count: 1, datatype: MPI_INT, source: 1, tag: 7, comm: MPI_COMM_WORLD, request: request8}, ret: MPI_SUCCESS, dur: 49, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96528236, id: 20, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28990, count: 1, datatype: MPI_INT, source: 1, tag: 8, comm: MPI_COMM_WORLD, request: request9}, ret: MPI_SUCCESS, dur: 50, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96528363, id: 21, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28994, count: 1, datatype: MPI_INT, source: 1, tag: 9, comm: MPI_COMM_WORLD, request: request10}, ret: MPI_SUCCESS, dur: 49, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96528540, id: 22, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28998, count: 1, datatype: MPI_INT, source: 1, tag: 10, comm: MPI_COMM_WORLD, request: request11}, ret: MPI_SUCCESS, dur: 50, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96528679, id: 23, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d2899c, count: 1, datatype: MPI_INT, source: 1, tag: 11, comm: MPI_COMM_WORLD, request: request12}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96529101, id: 24, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289a0, count: 1, datatype: MPI_INT, source: 1, tag: 12, comm: MPI_COMM_WORLD, request: request13}, ret: MPI_SUCCESS, dur: 67, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96529283, id: 25, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289a4, count: 1, datatype: MPI_INT, source: 1, tag: 13, comm: MPI_COMM_WORLD, request: request14}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96529510, id: 26, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289a8, count: 1, datatype: MPI_INT, source: 1, tag: 14, comm: MPI_COMM_WORLD, request: request15}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96529618, id: 27, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289ac, count: 1, datatype: MPI_INT, source: 1, tag: 15, comm: MPI_COMM_WORLD, request: request16}, ret: MPI_SUCCESS, dur: 141, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96529837, id: 28, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289b0, count: 1, datatype: MPI_INT, source: 1, tag: 16, comm: MPI_COMM_WORLD, request: request17}, ret: MPI_SUCCESS, dur: 47, path: path4, at: "sample.c:20"}
                       
- {rank: 0, t: 96529965, id: 29, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289b4, count: 1, datatype: MPI_INT, source: 1, tag: 17, comm: MPI_COMM_WORLD, request: request18}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530065, id: 30, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289b8, count: 1, datatype: MPI_INT, source: 1, tag: 18, comm: MPI_COMM_WORLD, request: request19}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530165, id: 31, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289bc, count: 1, datatype: MPI_INT, source: 1, tag: 19, comm: MPI_COMM_WORLD, request: request20}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530263, id: 32, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289c0, count: 1, datatype: MPI_INT, source: 1, tag: 20, comm: MPI_COMM_WORLD, request: request21}, ret: MPI_SUCCESS, dur: 41, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530449, id: 33, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289c4, count: 1, datatype: MPI_INT, source: 1, tag: 21, comm: MPI_COMM_WORLD, request: request22}, ret: MPI_SUCCESS, dur: 71, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530581, id: 34, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289c8, count: 1, datatype: MPI_INT, source: 1, tag: 22, comm: MPI_COMM_WORLD, request: request23}, ret: MPI_SUCCESS, dur: 140, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530781, id: 35, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289cc, count: 1, datatype: MPI_INT, source: 1, tag: 23, comm: MPI_COMM_WORLD, request: request24}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96530944, id: 36, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289d0, count: 1, datatype: MPI_INT, source: 1, tag: 24, comm: MPI_COMM_WORLD, request: request25}, ret: MPI_SUCCESS, dur: 47, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531064, id: 37, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289d4, count: 1, datatype: MPI_INT, source: 1, tag: 25, comm: MPI_COMM_WORLD, request: request26}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531203, id: 38, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289d8, count: 1, datatype: MPI_INT, source: 1, tag: 26, comm: MPI_COMM_WORLD, request: request27}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531374, id: 39, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289dc, count: 1, datatype: MPI_INT, source: 1, tag: 27, comm: MPI_COMM_WORLD, request: request28}, ret: MPI_SUCCESS, dur: 46, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531609, id: 40, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289e0, count: 1, datatype: MPI_INT, source: 1, tag: 28, comm: MPI_COMM_WORLD, request: request29}, ret: MPI_SUCCESS, dur: 37, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531708, id: 41, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289e4, count: 1, datatype: MPI_INT, source: 1, tag: 29, comm: MPI_COMM_WORLD, request: request30}, ret: MPI_SUCCESS, dur: 46, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96531910, id: 42, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289e8, count: 1, datatype: MPI_INT, source: 1, tag: 30, comm: MPI_COMM_WORLD, request: request31}, ret: MPI_SUCCESS, dur: 39, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96532137, id: 43, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289ec, count: 1, datatype: MPI_INT, source: 1, tag: 31, comm: MPI_COMM_WORLD, request: request32}, ret: MPI_SUCCESS, dur: 38, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96532234, id: 44, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289f0, count: 1, datatype: MPI_INT, source: 1, tag: 32, comm: MPI_COMM_WORLD, request: request33}, ret: MPI_SUCCESS, dur: 42, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96532411, id: 45, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289f4, count: 1, datatype: MPI_INT, source: 1, tag: 33, comm: MPI_COMM_WORLD, request: request34}, ret: MPI_SUCCESS, dur: 38, path: path4, at: "sample.c:20"}
              
- {rank: 0, t: 96532513, id: 46, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289f8, count: 1, datatype: MPI_INT, source: 1, tag: 34, comm: MPI_COMM_WORLD, request: request35}, ret: MPI_SUCCESS, dur: 126, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96532759, id: 47, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d289fc, count: 1, datatype: MPI_INT, source: 1, tag: 35, comm: MPI_COMM_WORLD, request: request36}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96535635, id: 48, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a00, count: 1, datatype: MPI_INT, source: 1, tag: 36, comm: MPI_COMM_WORLD, request: request37}, ret: MPI_SUCCESS, dur: 314, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96536140, id: 49, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a04, count: 1, datatype: MPI_INT, source: 1, tag: 37, comm: MPI_COMM_WORLD, request: request38}, ret: MPI_SUCCESS, dur: 57, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96536342, id: 50, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a08, count: 1, datatype: MPI_INT, source: 1, tag: 38, comm: MPI_COMM_WORLD, request: request39}, ret: MPI_SUCCESS, dur: 55, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96536469, id: 51, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a0c, count: 1, datatype: MPI_INT, source: 1, tag: 39, comm: MPI_COMM_WORLD, request: request40}, ret: MPI_SUCCESS, dur: 52, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96536613, id: 52, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a10, count: 1, datatype: MPI_INT, source: 1, tag: 40, comm: MPI_COMM_WORLD, request: request41}, ret: MPI_SUCCESS, dur: 180, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96536935, id: 53, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a14, count: 1, datatype: MPI_INT, source: 1, tag: 41, comm: MPI_COMM_WORLD, request: request42}, ret: MPI_SUCCESS, dur: 49, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96537070, id: 54, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a18, count: 1, datatype: MPI_INT, source: 1, tag: 42, comm: MPI_COMM_WORLD, request: request43}, ret: MPI_SUCCESS, dur: 49, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96537336, id: 55, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a1c, count: 1, datatype: MPI_INT, source: 1, tag: 43, comm: MPI_COMM_WORLD, request: request44}, ret: MPI_SUCCESS, dur: 40, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96537501, id: 56, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a20, count: 1, datatype: MPI_INT, source: 1, tag: 44, comm: MPI_COMM_WORLD, request: request45}, ret: MPI_SUCCESS, dur: 52, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96537650, id: 57, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a24, count: 1, datatype: MPI_INT, source: 1, tag: 45, comm: MPI_COMM_WORLD, request: request46}, ret: MPI_SUCCESS, dur: 79, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96537793, id: 58, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a28, count: 1, datatype: MPI_INT, source: 1, tag: 46, comm: MPI_COMM_WORLD, request: request47}, ret: MPI_SUCCESS, dur: 133, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96538193, id: 59, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a2c, count: 1, datatype: MPI_INT, source: 1, tag: 47, comm: MPI_COMM_WORLD, request: request48}, ret: MPI_SUCCESS, dur: 38, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96538293, id: 60, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a30, count: 1, datatype: MPI_INT, source: 1, tag: 48, comm: MPI_COMM_WORLD, request: request49}, ret: MPI_SUCCESS, dur: 45, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96538472, id: 61, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a34, count: 1, datatype: MPI_INT, source: 1, tag: 49, comm: MPI_COMM_WORLD, request: request50}, ret: MPI_SUCCESS, dur: 91, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96538679, id: 62, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a38, count: 1, datatype: MPI_INT, source: 1, tag: 50, comm: MPI_COMM_WORLD, request: request51}, ret: MPI_SUCCESS, dur: 49, path: path4, at: "sample.c:20"}
           
- {rank: 0, t: 96538800, id: 63, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a3c, count: 1, datatype: MPI_INT, source: 1, tag: 51, comm: MPI_COMM_WORLD, request: request52}, ret: MPI_SUCCESS, dur: 71, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96538950, id: 64, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a40, count: 1, datatype: MPI_INT, source: 1, tag: 52, comm: MPI_COMM_WORLD, request: request53}, ret: MPI_SUCCESS, dur: 144, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96539157, id: 65, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a44, count: 1, datatype: MPI_INT, source: 1, tag: 53, comm: MPI_COMM_WORLD, request: request54}, ret: MPI_SUCCESS, dur: 65, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96539306, id: 66, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a48, count: 1, datatype: MPI_INT, source: 1, tag: 54, comm: MPI_COMM_WORLD, request: request55}, ret: MPI_SUCCESS, dur: 45, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96539426, id: 67, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a4c, count: 1, datatype: MPI_INT, source: 1, tag: 55, comm: MPI_COMM_WORLD, request: request56}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96539551, id: 68, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a50, count: 1, datatype: MPI_INT, source: 1, tag: 56, comm: MPI_COMM_WORLD, request: request57}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96539717, id: 69, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a54, count: 1, datatype: MPI_INT, source: 1, tag: 57, comm: MPI_COMM_WORLD, request: request58}, ret: MPI_SUCCESS, dur: 47, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96543528, id: 70, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a58, count: 1, datatype: MPI_INT, source: 1, tag: 58, comm: MPI_COMM_WORLD, request: request59}, ret: MPI_SUCCESS, dur: 331, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544136, id: 71, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a5c, count: 1, datatype: MPI_INT, source: 1, tag: 59, comm: MPI_COMM_WORLD, request: request60}, ret: MPI_SUCCESS, dur: 53, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544264, id: 72, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a60, count: 1, datatype: MPI_INT, source: 1, tag: 60, comm: MPI_COMM_WORLD, request: request61}, ret: MPI_SUCCESS, dur: 55, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544462, id: 73, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a64, count: 1, datatype: MPI_INT, source: 1, tag: 61, comm: MPI_COMM_WORLD, request: request62}, ret: MPI_SUCCESS, dur: 47, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544583, id: 74, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a68, count: 1, datatype: MPI_INT, source: 1, tag: 62, comm: MPI_COMM_WORLD, request: request63}, ret: MPI_SUCCESS, dur: 48, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544734, id: 75, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a6c, count: 1, datatype: MPI_INT, source: 1, tag: 63, comm: MPI_COMM_WORLD, request: request64}, ret: MPI_SUCCESS, dur: 46, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96544899, id: 76, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a70, count: 1, datatype: MPI_INT, source: 1, tag: 64, comm: MPI_COMM_WORLD, request: request65}, ret: MPI_SUCCESS, dur: 45, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96545014, id: 77, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a74, count: 1, datatype: MPI_INT, source: 1, tag: 65, comm: MPI_COMM_WORLD, request: request66}, ret: MPI_SUCCESS, dur: 44, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96545160, id: 78, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a78, count: 1, datatype: MPI_INT, source: 1, tag: 66, comm: MPI_COMM_WORLD, request: request67}, ret: MPI_SUCCESS, dur: 76, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96545295, id: 79, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a7c, count: 1, datatype: MPI_INT, source: 1, tag: 67, comm: MPI_COMM_WORLD, request: request68}, ret: MPI_SUCCESS, dur: 43, path: path4, at: "sample.c:20"}
             
- {rank: 0, t: 96545437, id: 80, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a80, count: 1, datatype: MPI_INT, source: 1, tag: 68, comm: MPI_COMM_WORLD, request: request69}, ret: MPI_SUCCESS, dur: 21810, path: path4, at: "sample.c:20"}
- {rank: 0, t: 96567360, id: 81, thread: 0, call: MPI_Irecv, args: {buf: 0x7ffc23d28a84, count: 1, datatype: MPI_INT, source: 1, tag: 69, comm: MPI_COMM_WORLD, request: request70}, ret: MPI_SUCCESS, dur: 85, path: path4, at: "sample.c:20"}
- event: path
  rank: 0
  t: 96599257
  name: path5
  backtrace:
    - {function: "main", file: "/srv/job/sample.c", line: 24, module: "/srv/job/sample", offset: 0x1309}
- {rank: 0, t: 96599257, id: 82, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: [request1, request2, request3, request4, request5, request6, request7, request8, request9, request10, request11, request12, request13, request14, request15, request16, request17, request18, request19, request20, request21, request22, request23, request24, request25, request26, request27, request28, request29, request30, request31, request32, request33, request34, request35, request36, request37, request38, request39, request40, request41, request42, request43, request44, request45, request46, request47, request48, request49, request50, request51, request52, request53, request54, request55, request56, request57, request58, request59, request60, request61, request62, request63, request64, request65, request66, request67, request68, request69, request70], index: 0, status: {source: 1, tag: 0, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, completes: [12], requests_completed: [request1], ret: MPI_SUCCESS, dur: 6822336, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103436458, id: 83, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 1, status: {source: 1, tag: 1, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 82, requests_removed: [request1], completes: [13], requests_completed: [request2], ret: MPI_SUCCESS, truncated: true, dur: 1338, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103438722, id: 84, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 2, status: {source: 1, tag: 2, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 83, requests_removed: [request2], completes: [14], requests_completed: [request3], ret: MPI_SUCCESS, truncated: true, dur: 263, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103440033, id: 85, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 3, status: {source: 1, tag: 3, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 84, requests_removed: [request3], completes: [15], requests_completed: [request4], ret: MPI_SUCCESS, truncated: true, dur: 129, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103441110, id: 86, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 4, status: {source: 1, tag: 4, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 85, requests_removed: [request4], completes: [16], requests_completed: [request5], ret: MPI_SUCCESS, truncated: true, dur: 102, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103441772, id: 87, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 5, status: {source: 1, tag: 5, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 86, requests_removed: [request5], completes: [17], requests_completed: [request6], ret: MPI_SUCCESS, truncated: true, dur: 97, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103442407, id: 88, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 6, status: {source: 1, tag: 6, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 87, requests_removed: [request6], completes: [18], requests_completed: [request7], ret: MPI_SUCCESS, truncated: true, dur: 102, path: path5, at: "sample.c:24"}
                                                                                                                                                        
- {rank: 0, t: 103443047, id: 89, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 7, status: {source: 1, tag: 7, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 88, requests_removed: [request7], completes: [19], requests_completed: [request8], ret: MPI_SUCCESS, truncated: true, dur: 115, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103443724, id: 90, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 8, status: {source: 1, tag: 8, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 89, requests_removed: [request8], completes: [20], requests_completed: [request9], ret: MPI_SUCCESS, truncated: true, dur: 6681, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103450974, id: 91, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 9, status: {source: 1, tag: 9, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 90, requests_removed: [request9], completes: [21], requests_completed: [request10], ret: MPI_SUCCESS, truncated: true, dur: 148, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103451645, id: 92, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 10, status: {source: 1, tag: 10, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 91, requests_removed: [request10], completes: [22], requests_completed: [request11], ret: MPI_SUCCESS, truncated: true, dur: 128, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103452362, id: 93, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 11, status: {source: 1, tag: 11, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 92, requests_removed: [request11], completes: [23], requests_completed: [request12], ret: MPI_SUCCESS, truncated: true, dur: 122, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103452932, id: 94, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 12, status: {source: 1, tag: 12, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 93, requests_removed: [request12], completes: [24], requests_completed: [request13], ret: MPI_SUCCESS, truncated: true, dur: 131, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103453724, id: 95, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 13, status: {source: 1, tag: 13, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 94, requests_removed: [request13], completes: [25], requests_completed: [request14], ret: MPI_SUCCESS, truncated: true, dur: 125, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103454304, id: 96, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 14, status: {source: 1, tag: 14, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 95, requests_removed: [request14], completes: [26], requests_completed: [request15], ret: MPI_SUCCESS, truncated: true, dur: 128, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103455163, id: 97, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 15, status: {source: 1, tag: 15, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 96, requests_removed: [request15], completes: [27], requests_completed: [request16], ret: MPI_SUCCESS, truncated: true, dur: 148, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103455954, id: 98, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 16, status: {source: 1, tag: 16, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 97, requests_removed: [request16], completes: [28], requests_completed: [request17], ret: MPI_SUCCESS, truncated: true, dur: 5740, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                                                  
- {rank: 0, t: 103462201, id: 99, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 17, status: {source: 1, tag: 17, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 98, requests_removed: [request17], completes: [29], requests_completed: [request18], ret: MPI_SUCCESS, truncated: true, dur: 159, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103463163, id: 100, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 18, status: {source: 1, tag: 18, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 99, requests_removed: [request18], completes: [30], requests_completed: [request19], ret: MPI_SUCCESS, truncated: true, dur: 140, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103463832, id: 101, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 19, status: {source: 1, tag: 19, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 100, requests_removed: [request19], completes: [31], requests_completed: [request20], ret: MPI_SUCCESS, truncated: true, dur: 161, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103464602, id: 102, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 20, status: {source: 1, tag: 20, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 101, requests_removed: [request20], completes: [32], requests_completed: [request21], ret: MPI_SUCCESS, truncated: true, dur: 136, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103465276, id: 103, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 21, status: {source: 1, tag: 21, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 102, requests_removed: [request21], completes: [33], requests_completed: [request22], ret: MPI_SUCCESS, truncated: true, dur: 133, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103465937, id: 104, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 22, status: {source: 1, tag: 22, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 103, requests_removed: [request22], completes: [34], requests_completed: [request23], ret: MPI_SUCCESS, truncated: true, dur: 150, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103466504, id: 105, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 23, status: {source: 1, tag: 23, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 104, requests_removed: [request23], completes: [35], requests_completed: [request24], ret: MPI_SUCCESS, truncated: true, dur: 145, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103467098, id: 106, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 24, status: {source: 1, tag: 24, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 105, requests_removed: [request24], completes: [36], requests_completed: [request25], ret: MPI_SUCCESS, truncated: true, dur: 149, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103467846, id: 107, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 25, status: {source: 1, tag: 25, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 106, requests_removed: [request25], completes: [37], requests_completed: [request26], ret: MPI_SUCCESS, truncated: true, dur: 148, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103468450, id: 108, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 26, status: {source: 1, tag: 26, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 107, requests_removed: [request26], completes: [38], requests_completed: [request27], ret: MPI_SUCCESS, truncated: true, dur: 136, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                        
- {rank: 0, t: 103469134, id: 109, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 27, status: {source: 1, tag: 27, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 108, requests_removed: [request27], completes: [39], requests_completed: [request28], ret: MPI_SUCCESS, truncated: true, dur: 169, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103469809, id: 110, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 28, status: {source: 1, tag: 28, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 109, requests_removed: [request28], completes: [40], requests_completed: [request29], ret: MPI_SUCCESS, truncated: true, dur: 157, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103470530, id: 111, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 29, status: {source: 1, tag: 29, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 110, requests_removed: [request29], completes: [41], requests_completed: [request30], ret: MPI_SUCCESS, truncated: true, dur: 164, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103471196, id: 112, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 30, status: {source: 1, tag: 30, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 111, requests_removed: [request30], completes: [42], requests_completed: [request31], ret: MPI_SUCCESS, truncated: true, dur: 155, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103471722, id: 113, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 31, status: {source: 1, tag: 31, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 112, requests_removed: [request31], completes: [43], requests_completed: [request32], ret: MPI_SUCCESS, truncated: true, dur: 168, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103472893, id: 114, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 32, status: {source: 1, tag: 32, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 113, requests_removed: [request32], completes: [44], requests_completed: [request33], ret: MPI_SUCCESS, truncated: true, dur: 159, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103473516, id: 115, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 33, status: {source: 1, tag: 33, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 114, requests_removed: [request33], completes: [45], requests_completed: [request34], ret: MPI_SUCCESS, truncated: true, dur: 176, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103474353, id: 116, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 34, status: {source: 1, tag: 34, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 115, requests_removed: [request34], completes: [46], requests_completed: [request35], ret: MPI_SUCCESS, truncated: true, dur: 173, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103474892, id: 117, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 35, status: {source: 1, tag: 35, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 116, requests_removed: [request35], completes: [47], requests_completed: [request36], ret: MPI_SUCCESS, truncated: true, dur: 165, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103475401, id: 118, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 36, status: {source: 1, tag: 36, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 117, requests_removed: [request36], completes: [48], requests_completed: [request37], ret: MPI_SUCCESS, truncated: true, dur: 151, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                     
- {rank: 0, t: 103476176, id: 119, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 37, status: {source: 1, tag: 37, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 118, requests_removed: [request37], completes: [49], requests_completed: [request38], ret: MPI_SUCCESS, truncated: true, dur: 205, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103476821, id: 120, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 38, status: {source: 1, tag: 38, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 119, requests_removed: [request38], completes: [50], requests_completed: [request39], ret: MPI_SUCCESS, truncated: true, dur: 206, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103477665, id: 121, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 39, status: {source: 1, tag: 39, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 120, requests_removed: [request39], completes: [51], requests_completed: [request40], ret: MPI_SUCCESS, truncated: true, dur: 200, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103478289, id: 122, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 40, status: {source: 1, tag: 40, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 121, requests_removed: [request40], completes: [52], requests_completed: [request41], ret: MPI_SUCCESS, truncated: true, dur: 187, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103479088, id: 123, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 41, status: {source: 1, tag: 41, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 122, requests_removed: [request41], completes: [53], requests_completed: [request42], ret: MPI_SUCCESS, truncated: true, dur: 176, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103479591, id: 124, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 42, status: {source: 1, tag: 42, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 123, requests_removed: [request42], completes: [54], requests_completed: [request43], ret: MPI_SUCCESS, truncated: true, dur: 190, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103480140, id: 125, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 43, status: {source: 1, tag: 43, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 124, requests_removed: [request43], completes: [55], requests_completed: [request44], ret: MPI_SUCCESS, truncated: true, dur: 206, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103480930, id: 126, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 44, status: {source: 1, tag: 44, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 125, requests_removed: [request44], completes: [56], requests_completed: [request45], ret: MPI_SUCCESS, truncated: true, dur: 183, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103481468, id: 127, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 45, status: {source: 1, tag: 45, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 126, requests_removed: [request45], completes: [57], requests_completed: [request46], ret: MPI_SUCCESS, truncated: true, dur: 208, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103482256, id: 128, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 46, status: {source: 1, tag: 46, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 127, requests_removed: [request46], completes: [58], requests_completed: [request47], ret: MPI_SUCCESS, truncated: true, dur: 188, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                     
- {rank: 0, t: 103482760, id: 129, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 47, status: {source: 1, tag: 47, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 128, requests_removed: [request47], completes: [59], requests_completed: [request48], ret: MPI_SUCCESS, truncated: true, dur: 206, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103483528, id: 130, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 48, status: {source: 1, tag: 48, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 129, requests_removed: [request48], completes: [60], requests_completed: [request49], ret: MPI_SUCCESS, truncated: true, dur: 4946, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103488897, id: 131, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 49, status: {source: 1, tag: 49, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 130, requests_removed: [request49], completes: [61], requests_completed: [request50], ret: MPI_SUCCESS, truncated: true, dur: 231, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103489499, id: 132, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 50, status: {source: 1, tag: 50, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 131, requests_removed: [request50], completes: [62], requests_completed: [request51], ret: MPI_SUCCESS, truncated: true, dur: 191, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103490115, id: 133, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 51, status: {source: 1, tag: 51, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 132, requests_removed: [request51], completes: [63], requests_completed: [request52], ret: MPI_SUCCESS, truncated: true, dur: 216, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103490927, id: 134, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 52, status: {source: 1, tag: 52, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 133, requests_removed: [request52], completes: [64], requests_completed: [request53], ret: MPI_SUCCESS, truncated: true, dur: 194, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103491615, id: 135, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 53, status: {source: 1, tag: 53, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 134, requests_removed: [request53], completes: [65], requests_completed: [request54], ret: MPI_SUCCESS, truncated: true, dur: 214, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103492207, id: 136, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 54, status: {source: 1, tag: 54, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 135, requests_removed: [request54], completes: [66], requests_completed: [request55], ret: MPI_SUCCESS, truncated: true, dur: 199, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103492989, id: 137, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 55, status: {source: 1, tag: 55, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 136, requests_removed: [request55], completes: [67], requests_completed: [request56], ret: MPI_SUCCESS, truncated: true, dur: 213, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103493590, id: 138, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 56, status: {source: 1, tag: 56, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 137, requests_removed: [request56], completes: [68], requests_completed: [request57], ret: MPI_SUCCESS, truncated: true, dur: 197, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                    
- {rank: 0, t: 103494161, id: 139, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 57, status: {source: 1, tag: 57, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 138, requests_removed: [request57], completes: [69], requests_completed: [request58], ret: MPI_SUCCESS, truncated: true, dur: 220, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103494929, id: 140, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 58, status: {source: 1, tag: 58, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 139, requests_removed: [request58], completes: [70], requests_completed: [request59], ret: MPI_SUCCESS, truncated: true, dur: 202, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103495485, id: 141, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 59, status: {source: 1, tag: 59, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 140, requests_removed: [request59], completes: [71], requests_completed: [request60], ret: MPI_SUCCESS, truncated: true, dur: 229, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103496109, id: 142, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 60, status: {source: 1, tag: 60, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 141, requests_removed: [request60], completes: [72], requests_completed: [request61], ret: MPI_SUCCESS, truncated: true, dur: 205, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103496693, id: 143, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 61, status: {source: 1, tag: 61, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 142, requests_removed: [request61], completes: [73], requests_completed: [request62], ret: MPI_SUCCESS, truncated: true, dur: 228, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103497361, id: 144, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 62, status: {source: 1, tag: 62, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 143, requests_removed: [request62], completes: [74], requests_completed: [request63], ret: MPI_SUCCESS, truncated: true, dur: 226, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103498089, id: 145, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 63, status: {source: 1, tag: 63, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 144, requests_removed: [request63], completes: [75], requests_completed: [request64], ret: MPI_SUCCESS, truncated: true, dur: 256, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103498791, id: 146, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 64, status: {source: 1, tag: 64, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 145, requests_removed: [request64], completes: [76], requests_completed: [request65], ret: MPI_SUCCESS, truncated: true, dur: 5579, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103504994, id: 147, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 65, status: {source: 1, tag: 65, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 146, requests_removed: [request65], completes: [77], requests_completed: [request66], ret: MPI_SUCCESS, truncated: true, dur: 248, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103505697, id: 148, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 66, status: {source: 1, tag: 66, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 147, requests_removed: [request66], completes: [78], requests_completed: [request67], ret: MPI_SUCCESS, truncated: true, dur: 223, path: path5, at: "sample.c:24"}
                                                                                                                                                                                                                                                                                                                                    
- {rank: 0, t: 103506272, id: 149, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 67, status: {source: 1, tag: 67, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 148, requests_removed: [request67], completes: [79], requests_completed: [request68], ret: MPI_SUCCESS, truncated: true, dur: 252, path: path5, at: "sample.c:24"}
- {rank: 0, t: 103506823, id: 150, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: 68, status: {source: 1, tag: 68, bytes: 4, error: MPI_SUCCESS, cancelled: false}}, requests_since: 149, requests_removed: [request68], completes: [80], requests_completed: [request69], ret: MPI_SUCCESS, truncated: true, dur: 227, path: path5, at: "sample.c:24"}
- event: waiting
  rank: 0
  t: 1280880795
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
  seconds: 1.1
  busy_threads: 0
- event: signal
  rank: 0
  t: 2513185632
  signal: SIGTERM
  fatal: true
  sender: 32735
  thread: 0
  tid: 32753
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
- {rank: 0, t: 103507521, id: 151, thread: 0, call: MPI_Waitany, args: {count: 70, array_of_requests: null, index: null, status: null}, requests_since: 150, requests_removed: [request69], truncated: true, unfinished: true, dur: 2409687629, path: path5, at: "sample.c:24"}
