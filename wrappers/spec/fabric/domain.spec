# Fabrics, domains and memory regions. From here on, `since` is the fabric's API version.

table fabric fi_ops_fabric
call fi_domain slot=domain roles=fi-open
    fabric info *domain context
    .after "ftr_domain_opened(thread, call, self, *domain, info)"
call fi_passive_ep slot=passive_ep roles=fi-open
    fabric info *pep context
    .after "ftr_endpoint_opened(thread, call, self, FTR_KIND_pep, *pep, info)"
call fi_eq_open slot=eq_open roles=fi-open
    fabric attr:fi_eq_attr *eq context
    .after "ftr_opened(thread, call, self, FTR_KIND_eq, *eq)"
call fi_wait_open slot=wait_open roles=fi-open
    fabric attr:fi_wait_attr *waitset:wait
    .after "ftr_opened(thread, call, self, FTR_KIND_wait, *waitset)"
call fi_trywait slot=trywait roles=fi-poll fruitless="ret == -FI_EAGAIN"
    fabric fids:fids(count) count:int
call fi_domain2 slot=domain2 optional=yes roles=fi-open
    fabric info *domain flags:open_flags context
    .after "ftr_domain_opened(thread, call, self, *domain, info)"

table domain fi_ops_domain
call fi_av_open slot=av_open roles=fi-open
    domain attr:fi_av_attr *av context
    .after "ftr_av_opened(thread, call, self, *av, attr)"
call fi_cq_open slot=cq_open roles=fi-open
    domain attr:fi_cq_attr *cq context
    .after "ftr_cq_opened(thread, call, self, *cq, attr)"
call fi_endpoint slot=endpoint roles=fi-open
    domain info *ep context
    .after "ftr_endpoint_opened(thread, call, self, FTR_KIND_ep, *ep, info)"
call fi_scalable_ep slot=scalable_ep roles=fi-open
    domain info *sep:ep context
    .after "ftr_endpoint_opened(thread, call, self, FTR_KIND_ep, *sep, info)"
call fi_cntr_open slot=cntr_open roles=fi-open
    domain attr:fi_cntr_attr *cntr context
    .after "ftr_opened(thread, call, self, FTR_KIND_cntr, *cntr)"
call fi_poll_open slot=poll_open roles=fi-open
    domain attr:fi_poll_attr *pollset:poll
    .after "ftr_opened(thread, call, self, FTR_KIND_poll, *pollset)"
call fi_stx_context slot=stx_ctx roles=fi-open
    domain attr:fi_tx_attr *stx context
    .after "ftr_opened(thread, call, self, FTR_KIND_stx, *stx)"
call fi_srx_context slot=srx_ctx roles=fi-open
    domain attr:fi_rx_attr *rx_ep:ep context
    .after "ftr_shared_context_opened(thread, call, self, rx_ep, attr)"
call fi_query_atomic slot=query_atomic optional=yes query=yes
    domain datatype op >attr:fi_atomic_attr flags:query_flags
call fi_query_collective slot=query_collective optional=yes query=yes
    domain coll &attr:fi_collective_attr flags:no_flags
call fi_endpoint2 slot=endpoint2 optional=yes roles=fi-open
    domain info *ep flags:open_flags context
    .after "ftr_endpoint_opened(thread, call, self, FTR_KIND_ep, *ep, info)"

struct fi_mr_dmabuf
    fd:int offset len base_addr:pointer
struct fi_mr_attr
    mr_iov:mr_iov(s->iov_count) iov_count access offset requested_key context
    auth_key_size auth_key:secret(s->auth_key_size) since=1.5
    iface device:hex since=1.9
    hmem_data:pointer since=1.19
    page_size:size since=1.22
    base_mr:fid sub_mr_cnt:size since=2.0

table mr fi_ops_mr
call fi_mr_reg slot=reg roles="fi-open fi-register"
    domain buf len access offset requested_key flags:mr_flags *mr context
    .after "ftr_mr_opened(thread, call, self, *mr, len)"
call fi_mr_regv slot=regv roles="fi-open fi-register" bytes="ftr_iov_bytes(iov, count)"
    domain iov:iov(count) count access offset requested_key flags:mr_flags *mr context
    .after "ftr_mr_opened(thread, call, self, *mr, bytes)"
call fi_mr_regattr slot=regattr roles="fi-open fi-register" bytes="ftr_mr_bytes(attr, flags)"
    domain attr:fi_mr_attr flags:mr_flags *mr
    .after "ftr_mr_opened(thread, call, self, *mr, bytes)"
