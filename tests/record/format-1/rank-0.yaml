- event: start
  rank: 0
  t: 0
  format: 1
  host: "node07"
  pid: 30
  time: "2026-12-25T19:55:57.468028824Z"
  rank_source: mpi
  world_size: 2
  job: "57878"
  command: ["./halo"]
  parent_pid: 19
  online_cpus: 2
  cpus: "0"
  environment:
    FITRACE_DIR: "/srv/job/fitrace.data"
    FITRACE_LAUNCH: "6b2eca4b-14."
    FITRACE_MAX_SIZE: "1M"
    FITRACE_RUN: "format-1"
    FI_TCP_IFACE: "lo"
    LD_PRELOAD: "/srv/fitrace/lib/libfitrace.so"
    OMPI_MCA_mpi_oversubscribe: "0"
    OMPI_MCA_mpi_yield_when_idle: "1"
    OMPI_MCA_mtl: "ofi"
    OMPI_MCA_mtl_ofi_provider_include: "tcp"
    OMPI_MCA_oob_tcp_if_include: "lo"
    OMPI_MCA_orte_precondition_transports: "(hidden)"
    OMPI_MCA_pmix: "^s1,s2,cray,isolated"
    OMPI_MCA_pml: "cm"
    OMPI_MCA_rmaps_base_oversubscribe: "1"
    OMPI_MCA_shmem_RUNTIME_QUERY_hint: "mmap"
    PMIX_MCA_mca_base_component_show_load_errors: "1"
  libfabric: "1.17"
  libfabric_path: "/lib/x86_64-linux-gnu/libfabric.so.1"
  fabric_providers: ["tcp;ofi_rxm"]
  fabric_addresses: ["127.0.0.1:42607"]
  mpi_version: "3.1"
  mpi_library: "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4, repo rev: v4.1.4, May 26, 2022"
  mpi_abi: openmpi
  mpi_thread_level: MPI_THREAD_SINGLE
  mpi_tag_ub: 2147483647
- {rank: 0, t: 1084166842, id: 2, thread: 0, in: 1, call: fi_version, args: {}, ret: "1.17", dur: 35385, at: "libmca_common_ofi.so.10+0x3360"}
- {rank: 0, t: 1113883071, id: 3, thread: 0, in: 1, call: fi_allocinfo, args: {}, ret: info1, dur: 42501, at: "mca_mtl_ofi.so+0x4840"}
- event: attr
  rank: 0
  t: 1114055662
  name: info1
  fi_info:
    caps: [FI_TAGGED, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: [FI_CONTEXT2, FI_CONTEXT]
    addr_format: FI_FORMAT_UNSPEC
    src_addrlen: 0
    dest_addrlen: 0
    src_addr: null
    dest_addr: null
    handle: null
    tx_attr:
      caps: []
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_SAS]
      comp_order: []
      inject_size: 0
      size: 0
      iov_limit: 0
      rma_iov_limit: 0
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: []
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_SAS]
      comp_order: []
      total_buffered_recv: 0
      size: 0
      iov_limit: 0
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_UNSPEC
      protocol_version: 0
      max_msg_size: 0
      msg_prefix_size: 0
      max_order_raw_size: 0
      max_order_war_size: 0
      max_order_waw_size: 0
      mem_tag_format: 0x0
      tx_ctx_cnt: 0
      rx_ctx_cnt: 0
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: null
      threading: FI_THREAD_DOMAIN
      control_progress: FI_PROGRESS_UNSPEC
      data_progress: FI_PROGRESS_UNSPEC
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 0
      cq_data_size: 4
      cq_cnt: 0
      ep_cnt: 0
      tx_ctx_cnt: 0
      rx_ctx_cnt: 0
      max_ep_tx_ctx: 0
      max_ep_rx_ctx: 0
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 0
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: null
      prov_name: null
      prov_version: "0.0"
      api_version: "0.0"
    nic: null
- event: waiting
  rank: 0
  t: 1138608173
  id: 1
  thread: 0
  function: MPI_Init
  args:
    argc: 1
    argv: ["./halo"]
  at: "halo.c:26"
  polling: false
  seconds: 1.0
  busy_threads: 0
- event: attr
  rank: 0
  t: 3312851403
  name: info2
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312867266
  name: info3
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312881329
  name: info4
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312887060
  name: info5
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312892852
  name: info6
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312907640
  name: info7
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312912903
  name: info8
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_RMA_PMEM, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR
    src_addrlen: 0
    dest_addrlen: 0
    src_addr: null
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND, FI_RMA_PMEM]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAR, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAR, FI_ORDER_SAW, FI_ORDER_SAS]
      inject_size: 128
      size: 256
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_RMA_PMEM, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAR, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAR, FI_ORDER_SAW, FI_ORDER_SAS]
      total_buffered_recv: 0
      size: 256
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_XNET
      protocol_version: 0
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0x5555555555555555
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "net"
      threading: FI_THREAD_DOMAIN
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_AUTO
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 256
      ep_cnt: 256
      tx_ctx_cnt: 256
      rx_ctx_cnt: 256
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: [FI_LOCAL_COMM, FI_REMOTE_COMM]
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "net"
      prov_name: "net"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312918707
  name: info9
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "net;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312924100
  name: info10
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "net;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312933311
  name: info11
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0x5555555555555555
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3312938857
  name: info12
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0x5555555555555555
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "tcp;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3313036890
  name: info13
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0x5555555555555555
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "net;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3313044208
  name: info14
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 64
      size: 2048
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 2048
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXM
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0x5555555555555555
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_SAFE
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 65536
      ep_cnt: 32768
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "net;ofi_rxm"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3313050084
  name: info15
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN
    src_addrlen: 16
    dest_addrlen: 0
    src_addr: "127.0.0.1:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 1256
      size: 1024
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 1024
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXD
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_DOMAIN
      control_progress: FI_PROGRESS_MANUAL
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 128
      ep_cnt: 128
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "127.0.0.1/32"
      prov_name: "udp;ofi_rxd"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3313055463
  name: info16
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR_IN6
    src_addrlen: 28
    dest_addrlen: 0
    src_addr: "[::1]:0"
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 1256
      size: 1024
      iov_limit: 4
      rma_iov_limit: 4
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      total_buffered_recv: 0
      size: 1024
      iov_limit: 4
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_RXD
      protocol_version: 1
      max_msg_size: 18446744073709551615
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709551615
      max_order_war_size: 0
      max_order_waw_size: 18446744073709551615
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "lo"
      threading: FI_THREAD_DOMAIN
      control_progress: FI_PROGRESS_MANUAL
      data_progress: FI_PROGRESS_MANUAL
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 128
      ep_cnt: 128
      tx_ctx_cnt: 1
      rx_ctx_cnt: 1
      max_ep_tx_ctx: 1
      max_ep_rx_ctx: 1
      max_ep_stx_ctx: 0
      max_ep_srx_ctx: 0
      cntr_cnt: 0
      mr_iov_limit: 1
      caps: []
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 0
      mr_cnt: 0
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "::1/128"
      prov_name: "udp;ofi_rxd"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- event: attr
  rank: 0
  t: 3313062938
  name: info17
  fi_info:
    caps: [FI_TAGGED, FI_RECV, FI_SEND, FI_MULTI_RECV, FI_TRIGGER, FI_FENCE, FI_RMA_PMEM, FI_LOCAL_COMM, FI_REMOTE_COMM, FI_SHARED_AV, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
    mode: []
    addr_format: FI_SOCKADDR
    src_addrlen: 0
    dest_addrlen: 0
    src_addr: null
    dest_addr: null
    handle: null
    tx_attr:
      caps: [FI_TAGGED, FI_SEND, FI_TRIGGER, FI_FENCE, FI_RMA_PMEM]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAR, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAR, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAR, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: []
      inject_size: 255
      size: 256
      iov_limit: 8
      rma_iov_limit: 8
      tclass: FI_TC_UNSPEC
    rx_attr:
      caps: [FI_TAGGED, FI_RECV, FI_MULTI_RECV, FI_TRIGGER, FI_RMA_PMEM, FI_RMA_EVENT, FI_SOURCE, FI_DIRECTED_RECV]
      mode: []
      op_flags: [FI_COMPLETION]
      msg_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAR, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAR, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_RMA_RAR, FI_ORDER_RMA_RAW, FI_ORDER_RMA_WAR, FI_ORDER_RMA_WAW, FI_ORDER_ATOMIC_RAR, FI_ORDER_ATOMIC_RAW, FI_ORDER_ATOMIC_WAR, FI_ORDER_ATOMIC_WAW]
      comp_order: [FI_ORDER_RAR, FI_ORDER_RAW, FI_ORDER_RAS, FI_ORDER_WAR, FI_ORDER_WAW, FI_ORDER_WAS, FI_ORDER_SAR, FI_ORDER_SAW, FI_ORDER_SAS, FI_ORDER_DATA]
      total_buffered_recv: 0
      size: 256
      iov_limit: 8
    ep_attr:
      type: FI_EP_RDM
      protocol: FI_PROTO_SOCK_TCP
      protocol_version: 2
      max_msg_size: 18446744073709547519
      msg_prefix_size: 0
      max_order_raw_size: 18446744073709547519
      max_order_war_size: 18446744073709547519
      max_order_waw_size: 18446744073709547519
      mem_tag_format: 0xaaaaaaaaaaaaaaaa
      tx_ctx_cnt: 16
      rx_ctx_cnt: 16
      auth_key_size: 0
      auth_key: null
    domain_attr:
      domain: null
      name: "sockets"
      threading: FI_THREAD_DOMAIN
      control_progress: FI_PROGRESS_AUTO
      data_progress: FI_PROGRESS_AUTO
      resource_mgmt: FI_RM_ENABLED
      av_type: FI_AV_MAP
      mr_mode: []
      mr_key_size: 8
      cq_data_size: 8
      cq_cnt: 32
      ep_cnt: 128
      tx_ctx_cnt: 16
      rx_ctx_cnt: 16
      max_ep_tx_ctx: 16
      max_ep_rx_ctx: 16
      max_ep_stx_ctx: 128
      max_ep_srx_ctx: 128
      cntr_cnt: 128
      mr_iov_limit: 8
      caps: [FI_LOCAL_COMM, FI_REMOTE_COMM, FI_SHARED_AV]
      mode: []
      auth_key: null
      auth_key_size: 0
      max_err_data: 256
      mr_cnt: 65535
      tclass: FI_TC_UNSPEC
    fabric_attr:
      fabric: null
      name: "sockets"
      prov_name: "sockets"
      prov_version: "117.0"
      api_version: "1.5"
    nic: null
- {rank: 0, t: 1114055770, id: 4, thread: 0, in: 1, call: fi_getinfo, args: {version: "1.5", node: null, service: null, flags: [], hints: info1, info: [info2, info3, info4, info5, info6, info7, info8, info9, info10, info11, info12, info13, info14, info15, info16, info17]}, ret: 0, dur: 2198771035, at: "mca_mtl_ofi.so+0x521f"}
- {rank: 0, t: 3313090676, id: 5, thread: 0, in: 1, call: fi_strerror, args: {errnum: 0}, ret: "Success", dur: 42009, at: "mca_mtl_ofi.so+0x522d"}
- {rank: 0, t: 3737678919, id: 6, thread: 0, in: 1, call: fi_version, args: {}, ret: "1.17", dur: 14468, at: "libmca_common_ofi.so.10+0x3105"}
- event: handle
  rank: 0
  t: 3759301824
  name: fid1
  made_by: 7
  at: "libmca_common_ofi.so.10+0x319c"
  class: FI_CLASS_MR_CACHE
- {rank: 0, t: 3759089353, id: 7, thread: 0, in: 1, call: fi_open, args: {version: "1.13", name: "mr_cache", attr: 0x0, attr_len: 0, flags: [], fid: fid1, context: 0x0}, ret: 0, dur: 30660, at: "libmca_common_ofi.so.10+0x319c"}
- {rank: 0, t: 3759318202, id: 8, thread: 0, in: 1, call: fi_import_fid, args: {fid: fid1, expfid: 0x5578ee14fce0, flags: []}, ret: 0, dur: 17268, at: "libmca_common_ofi.so.10+0x31e8"}
- event: handle
  rank: 0
  t: 3759695577
  name: fabric1
  made_by: 9
  at: "mca_mtl_ofi.so+0x4dbc"
  class: FI_CLASS_FABRIC
  provider: "tcp;ofi_rxm"
- {rank: 0, t: 3759348605, id: 9, thread: 0, in: 1, call: fi_fabric, args: {attr: {fabric: null, name: "127.0.0.1/32", prov_name: "tcp;ofi_rxm", prov_version: "117.0", api_version: "1.5"}, fabric: fabric1, context: 0x0}, ret: 0, dur: 194808, at: "mca_mtl_ofi.so+0x4dbc"}
- event: handle
  rank: 0
  t: 3759996512
  name: domain1
  made_by: 10
  at: "mca_mtl_ofi.so+0x4dff"
  class: FI_CLASS_DOMAIN
  parent: fabric1
  provider: "tcp;ofi_rxm"
- {rank: 0, t: 3759712388, id: 10, thread: 0, in: 1, call: fi_domain, args: {fabric: fabric1, info: info2, domain: domain1, context: 0x0}, ret: 0, dur: 109472, at: "mca_mtl_ofi.so+0x4dff"}
- event: handle
  rank: 0
  t: 3766952865
  name: ep1
  made_by: 11
  at: "mca_mtl_ofi.so+0x5548"
  class: FI_CLASS_EP
  parent: domain1
  provider: "tcp;ofi_rxm"
- {rank: 0, t: 3760012253, id: 11, thread: 0, in: 1, call: fi_endpoint, args: {domain: domain1, info: info2, ep: ep1, context: 0x0}, ret: 0, dur: 186490, at: "mca_mtl_ofi.so+0x5548"}
- event: handle
  rank: 0
  t: 3767178127
  name: av1
  made_by: 12
  at: "mca_mtl_ofi.so+0x5587"
  class: FI_CLASS_AV
  parent: domain1
  provider: "tcp;ofi_rxm"
- {rank: 0, t: 3767005763, id: 12, thread: 0, in: 1, call: fi_av_open, args: {domain: domain1, attr: {type: FI_AV_MAP, rx_ctx_bits: 0, count: 2, ep_per_node: 0, name: null, map_addr: 0x0, flags: []}, av: av1, context: 0x0}, ret: 0, dur: 18018, at: "mca_mtl_ofi.so+0x5587"}
- event: handle
  rank: 0
  t: 3767203624
  name: ep1
  made_by: 11
  at: "mca_mtl_ofi.so+0x5548"
  class: FI_CLASS_EP
  parent: domain1
  provider: "tcp;ofi_rxm"
  bindings:
    - fid: av1
      flags: []
- {rank: 0, t: 3767182983, id: 13, thread: 0, in: 1, call: fi_ep_bind, args: {ep: ep1, fid: av1, flags: []}, ret: 0, dur: 16376, at: "mca_mtl_ofi.so+0x55a6"}
- event: handle
  rank: 0
  t: 3767406410
  name: cq1
  made_by: 14
  at: "mca_mtl_ofi.so+0x561d"
  class: FI_CLASS_CQ
  parent: domain1
  provider: "tcp;ofi_rxm"
  cq_format: FI_CQ_FORMAT_TAGGED
- {rank: 0, t: 3767227440, id: 14, thread: 0, in: 1, call: fi_cq_open, args: {domain: domain1, attr: {size: 100, flags: [], format: FI_CQ_FORMAT_TAGGED, wait_obj: FI_WAIT_NONE, signaling_vector: 0, wait_cond: FI_CQ_COND_NONE, wait_set: null}, cq: cq1, context: 0x0}, ret: 0, dur: 29969, at: "mca_mtl_ofi.so+0x561d"}
- event: handle
  rank: 0
  t: 3767426830
  name: ep1
  made_by: 11
  at: "mca_mtl_ofi.so+0x5548"
  class: FI_CLASS_EP
  parent: domain1
  provider: "tcp;ofi_rxm"
  bindings:
    - fid: av1
      flags: []
    - fid: cq1
      flags: [FI_RECV, FI_SEND, FI_SELECTIVE_COMPLETION]
- {rank: 0, t: 3767409280, id: 15, thread: 0, in: 1, call: fi_ep_bind, args: {ep: ep1, fid: cq1, flags: [FI_RECV, FI_SEND, FI_SELECTIVE_COMPLETION]}, ret: 0, dur: 14005, at: "mca_mtl_ofi.so+0x5648"}
- event: handle
  rank: 0
  t: 4670493458
  name: ep1
  made_by: 11
  at: "mca_mtl_ofi.so+0x5548"
  class: FI_CLASS_EP
  parent: domain1
  provider: "tcp;ofi_rxm"
  bindings:
    - fid: av1
      flags: []
    - fid: cq1
      flags: [FI_RECV, FI_SEND, FI_SELECTIVE_COMPLETION]
  address: "127.0.0.1:42607"
- {rank: 0, t: 3767430752, id: 16, thread: 0, in: 1, call: fi_enable, args: {ep: ep1}, ret: 0, dur: 903015319, at: "mca_mtl_ofi.so+0x505f"}
- {rank: 0, t: 4670532557, id: 17, thread: 0, in: 1, call: fi_freeinfo, args: {info: info1}, dur: 19807, at: "mca_mtl_ofi.so+0x508b"}
- {rank: 0, t: 4670558403, id: 18, thread: 0, in: 1, call: fi_freeinfo, args: {info: info2}, dur: 15307, at: "mca_mtl_ofi.so+0x5095"}
- {rank: 0, t: 4670586484, id: 19, thread: 0, in: 1, call: fi_getname, args: {fid: ep1, addr: "127.0.0.1:42607", addrlen: 16}, ret: 0, dur: 10009, at: "mca_mtl_ofi.so+0x50bd"}
- {rank: 0, t: 6654418877, id: 20, thread: 0, in: 1, call: fi_av_insert, args: {av: av1, addr: ["127.0.0.1:42607", "127.0.0.1:41471"], count: 2, fi_addr: [0, 1], flags: [], context: 0x0}, ret: 2, dur: 29120, at: "mca_mtl_ofi.so+0x3db5"}
- event: handle
  rank: 0
  t: 6676140042
  name: MPI_COMM_WORLD
  identity: 0x5b77eff997685de0
  own_rank: 0
  size: 2
  members:
    - {first: 0, count: 2, stride: 1}
- {rank: 0, t: 83215213, id: 1, thread: 0, call: MPI_Init, args: {argc: 1, argv: ["./halo"]}, ret: MPI_SUCCESS, dur: 6592709496, at: "halo.c:26"}
- {rank: 0, t: 6676263895, id: 22, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, dur: 61969, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 6676369387, id: 23, thread: 0, in: 21, call: fi_trecv, args: {ep: ep1, buf: 0x5578ee126d78, len: 4, desc: 0x0, src_addr: 1, tag: 0xffffffe5, ignore: 0x100000000, context: 0x5578ee15dde0}, peer: "127.0.0.1:41471", ret: 0, dur: 93517, at: "mca_mtl_ofi.so+0xd72a"}
- {rank: 0, t: 6676475872, id: 24, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 19, span: 217870992, dur: 1832231, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 6935216728, id: 25, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 23, latency: 258895588, op_context: 0x5578ee15dde0, flags: [FI_TAGGED, FI_RECV, FI_REMOTE_CQ_DATA], len: 4, buf: 0x5578ee126d78, data: 0x1, tag: 0xffffffe5}], completes: [23], ret: 1, dur: 48248, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 6935283191, id: 26, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, dur: 14100, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 6935352311, id: 27, thread: 0, in: 21, call: fi_tsenddata, args: {ep: ep1, buf: 0x5578ee126d78, len: 4, desc: 0x0, data: 0x0, dest_addr: 1, tag: 0xffffffe5, context: 0x5578ee15d168}, peer: "127.0.0.1:41471", ret: 0, dur: 202351421, at: "mca_mtl_ofi.so+0xb081"}
- {rank: 0, t: 7137730025, id: 28, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 27, latency: 202394409, op_context: 0x5578ee15d168, flags: [FI_TAGGED, FI_SEND], len: 0, buf: 0x0, data: 0x0, tag: 0x0}], completes: [27], ret: 1, dur: 16696, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7137749997, id: 29, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 2, span: 15828, dur: 10516, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7137776565, id: 30, thread: 0, in: 21, call: fi_trecv, args: {ep: ep1, buf: 0x5578ee126d88, len: 4, desc: 0x0, src_addr: 1, tag: 0xffffffe4, ignore: 0x100000000, context: 0x5578ee15dde0}, peer: "127.0.0.1:41471", ret: 0, dur: 4871, at: "mca_mtl_ofi.so+0xd72a"}
- {rank: 0, t: 7137783021, id: 31, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 3, span: 875637, dur: 22285, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7172965875, id: 32, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 30, latency: 35257565, op_context: 0x5578ee15dde0, flags: [FI_TAGGED, FI_RECV, FI_REMOTE_CQ_DATA], len: 4, buf: 0x5578ee126d88, data: 0x1, tag: 0xffffffe4}], completes: [30], ret: 1, dur: 68256, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7173039748, id: 33, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, dur: 14328, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7176349824, id: 34, thread: 0, in: 21, call: fi_tsenddata, args: {ep: ep1, buf: 0x5578ee126d88, len: 4, desc: 0x0, data: 0x0, dest_addr: 1, tag: 0xffffffe4, context: 0x5578ee15d168}, peer: "127.0.0.1:41471", ret: 0, dur: 75725, at: "mca_mtl_ofi.so+0xb081"}
- {rank: 0, t: 7176432474, id: 35, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 34, latency: 100421, op_context: 0x5578ee15d168, flags: [FI_TAGGED, FI_SEND], len: 0, buf: 0x0, data: 0x0, tag: 0x0}], completes: [34], ret: 1, dur: 17771, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7176452826, id: 36, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 3, span: 75782, dur: 10391, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7176531688, id: 37, thread: 0, in: 21, call: fi_trecv, args: {ep: ep1, buf: 0x5578ee126d98, len: 4, desc: 0x0, src_addr: 1, tag: 0xffffffe3, ignore: 0x100000000, context: 0x5578ee15dde0}, peer: "127.0.0.1:41471", ret: 0, dur: 4736, at: "mca_mtl_ofi.so+0xd72a"}
- {rank: 0, t: 7176540956, id: 38, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 5, span: 7617691, dur: 12111, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7198347023, id: 39, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 37, latency: 21872146, op_context: 0x5578ee15dde0, flags: [FI_TAGGED, FI_RECV, FI_REMOTE_CQ_DATA], len: 4, buf: 0x5578ee126d98, data: 0x1, tag: 0xffffffe3}], completes: [37], ret: 1, dur: 56812, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7198410074, id: 40, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, dur: 15794, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7198436864, id: 41, thread: 0, in: 21, call: fi_tsenddata, args: {ep: ep1, buf: 0x5578ee126d98, len: 4, desc: 0x0, data: 0x0, dest_addr: 1, tag: 0xffffffe3, context: 0x5578ee15d168}, peer: "127.0.0.1:41471", ret: 0, dur: 54372, at: "mca_mtl_ofi.so+0xb081"}
- {rank: 0, t: 7198493883, id: 42, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, entries: [{posted_by: 41, latency: 63446, op_context: 0x5578ee15d168, flags: [FI_TAGGED, FI_SEND], len: 0, buf: 0x0, data: 0x0, tag: 0x0}], completes: [41], ret: 1, dur: 6428, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7198502275, id: 43, thread: 0, in: 21, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, dur: 2510, at: "mca_mtl_ofi.so+0x424a"}
- event: handle
  rank: 0
  t: 7198578701
  name: comm1
  made_by: 21
  at: "halo.c:27"
  identity: 0xcccfcc9fcb0b5086
  parent: MPI_COMM_WORLD
  own_rank: 0
  size: 2
  members:
    - {first: 0, count: 2, stride: 1}
- {rank: 0, t: 6676187962, id: 21, thread: 0, call: MPI_Comm_dup, args: {comm: MPI_COMM_WORLD, newcomm: comm1}, ret: MPI_SUCCESS, dur: 522379856, at: "halo.c:27"}
- event: handle
  rank: 0
  t: 7198660151
  name: comm1
  made_by: 21
  at: "halo.c:27"
  identity: 0xcccfcc9fcb0b5086
  parent: MPI_COMM_WORLD
  own_rank: 0
  size: 2
  members:
    - {first: 0, count: 2, stride: 1}
  label: "halo"
- {rank: 0, t: 7198642193, id: 44, thread: 0, call: MPI_Comm_set_name, args: {comm: comm1, comm_name: "halo"}, ret: MPI_SUCCESS, dur: 16160, at: "halo.c:28"}
- {rank: 0, t: 7198670584, id: 45, thread: 0, call: MPI_Comm_rank, args: {comm: comm1, rank: 0}, ret: MPI_SUCCESS, dur: 8641, at: "halo.c:12"}
- {rank: 0, t: 7198687439, id: 46, thread: 0, call: MPI_Comm_size, args: {comm: comm1, size: 2}, ret: MPI_SUCCESS, dur: 18748, at: "halo.c:13"}
- event: handle
  rank: 0
  t: 7198895662
  name: MPI_DOUBLE
  size: 8
  lb: 0
  extent: 8
  true_lb: 0
  true_extent: 8
  contiguous: true
  signature:
    - {type: MPI_DOUBLE, count: 1}
  repeat: 1
- {rank: 0, t: 7198910186, id: 48, thread: 0, in: 47, call: fi_trecv, args: {ep: ep1, buf: 0x7ffd7000a1f0, len: 8, desc: 0x0, src_addr: 1, tag: 0xc00000007, ignore: 0x100000000, context: 0x7ffd70009ab8}, peer: "127.0.0.1:41471", ret: 0, dur: 4125, at: "mca_mtl_ofi.so+0xd72a"}
- event: waiting
  rank: 0
  t: 8430848698
  id: 47
  thread: 0
  function: MPI_Recv
  args:
    buf: 0x7ffd7000a1f0
    count: 1
    datatype: MPI_DOUBLE
    source: 1
    tag: 7
    comm: comm1
    status: null
  at: "halo.c:18"
  polling: false
  seconds: 1.2
  busy_threads: 0
- event: signal
  rank: 0
  t: 11111930812
  signal: SIGTERM
  fatal: true
  sender: 19
  thread: 0
  tid: 30
  backtrace:
    - {function: "__sched_yield", file: "../sysdeps/unix/syscall-template.S", line: 120, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0xee017}
    - {function: null, file: null, line: null, module: "/usr/lib/x86_64-linux-gnu/openmpi/lib/openmpi3/mca_pml_cm.so", offset: 0x2ce5, build_id: "b4dc88917f071d17750747dfc6e1066c92b37e4c"}
    - {function: "MPI_Recv", file: null, line: null, module: "/lib/x86_64-linux-gnu/libmpi.so.40", offset: 0x8a135, build_id: "2a2f4d8c4f8dc5dcc63f6789a50f3ab49f61e168"}
    - {function: "exchange", file: "/srv/job/halo.c", line: 18, module: "/srv/job/halo", offset: 0x1289}
    - {function: "main", file: "/srv/job/halo.c", line: 30, module: "/srv/job/halo", offset: 0x1306}
    - {function: "__libc_start_call_main", file: "../sysdeps/nptl/libc_start_call_main.h", line: 58, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0x2724a}
    - {function: "__libc_start_main_impl", file: "../csu/libc-start.c", line: 360, module: "/lib/x86_64-linux-gnu/libc.so.6", offset: 0x27305}
    - {function: "_start", file: null, line: null, module: "/srv/job/halo", offset: 0x1101, build_id: "e0d3aa708f7a8c33422a8fb93230d2392b05b0ff"}
  in_progress:
    - id: 47
      thread: 0
      function: MPI_Recv
      at: "halo.c:18"
  pending: []
  pending_count: 0
- {rank: 0, t: 7198916836, id: 49, thread: 0, in: 47, call: fi_cq_read, args: {cq: cq1, buf: 0x5578ee1657c0, count: 100}, ret: -FI_EAGAIN, repeat: 7369, span: 3899992334, dur: 3027253119, at: "mca_mtl_ofi.so+0x424a"}
- {rank: 0, t: 7198895934, id: 47, thread: 0, call: MPI_Recv, args: {buf: 0x7ffd7000a1f0, count: 1, datatype: MPI_DOUBLE, source: 1, tag: 7, comm: comm1, status: null}, unfinished: true, dur: 4348488085, at: "halo.c:18"}
