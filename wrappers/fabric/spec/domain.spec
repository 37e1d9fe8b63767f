# Fabrics, domains and memory regions. In every table but discovery.spec, `since` is the API
# version that the program asked for.

table fabric fi_ops_fabric
function fi_domain slot=domain roles=fi-open
    fabric info domain:out.domain context
    success "ftr_domain_opened(&call, self, *domain, info)"
function fi_passive_ep slot=passive_ep roles=fi-open
    fabric info pep:out.pep context
    success "ftr_endpoint_opened(&call, self, FTR_KIND_pep, *pep, info)"
function fi_eq_open slot=eq_open roles=fi-open
    fabric attr:fi_eq_attr eq:out.eq context
    success "ftr_opened(&call, self, FTR_KIND_eq, *eq)"
function fi_wait_open slot=wait_open roles=fi-open
    fabric attr:fi_wait_attr waitset:out.wait
    success "ftr_opened(&call, self, FTR_KIND_wait, *waitset)"
function fi_trywait slot=trywait roles=fi-poll fruitless="ret == -FI_EAGAIN"
    fabric fids:fids[count] count:int
function fi_domain2 slot=domain2 optional=yes roles=fi-open
    fabric info domain:out.domain flags:open_flags context
    success "ftr_domain_opened(&call, self, *domain, info)"

table domain fi_ops_domain
function fi_av_open slot=av_open roles=fi-open
    domain attr:fi_av_attr av:out.av context
    success "ftr_av_opened(&call, self, *av, attr)"
function fi_cq_open slot=cq_open roles=fi-open
    domain attr:fi_cq_attr cq:out.cq context
    success "ftr_cq_opened(&call, self, *cq, attr)"
function fi_endpoint slot=endpoint roles=fi-open
    domain info ep:out.ep context
    success "ftr_endpoint_opened(&call, self, FTR_KIND_ep, *ep, info)"
function fi_scalable_ep slot=scalable_ep roles=fi-open
    domain info sep:out.ep context
    success "ftr_endpoint_opened(&call, self, FTR_KIND_ep, *sep, info)"
function fi_cntr_open slot=cntr_open roles=fi-open
    domain attr:fi_cntr_attr cntr:out.cntr context
    success "ftr_opened(&call, self, FTR_KIND_cntr, *cntr)"
function fi_poll_open slot=poll_open roles=fi-open
    domain attr:fi_poll_attr pollset:out.poll
    success "ftr_opened(&call, self, FTR_KIND_poll, *pollset)"
function fi_stx_context slot=stx_ctx roles=fi-open
    domain attr:fi_tx_attr stx:out.stx context
    success "ftr_opened(&call, self, FTR_KIND_stx, *stx)"
function fi_srx_context slot=srx_ctx roles=fi-open
    domain attr:fi_rx_attr rx_ep:out.ep context
    success "ftr_shared_context_opened(&call, self, rx_ep, attr)"
function fi_query_atomic slot=query_atomic optional=yes query=yes
    domain datatype op attr:filled.fi_atomic_attr flags:query_flags
function fi_query_collective slot=query_collective optional=yes query=yes
    domain coll
    attr:filled.fi_collective_attr even_if=true
    flags:no_flags
function fi_endpoint2 slot=endpoint2 optional=yes roles=fi-open
    domain info ep:out.ep flags:open_flags context
    success "ftr_endpoint_opened(&call, self, FTR_KIND_ep, *ep, info)"

struct fi_mr_dmabuf
    fd:int offset len base_addr:pointer
struct fi_mr_attr
    mr_iov:mr_iov[s->iov_count] iov_count access offset requested_key context
    auth_key_size auth_key:secret[s->auth_key_size] since=1.5
    iface device:hex since=1.9
    hmem_data:pointer since=1.19
    page_size:size since=1.22
    base_mr:fid sub_mr_cnt:size since=2.0

table mr fi_ops_mr
function fi_mr_reg slot=reg roles="fi-open fi-register"
    domain buf len access offset requested_key flags:mr_flags mr:out.mr context
    success "ftr_mr_opened(&call, self, *mr, len)"
function fi_mr_regv slot=regv roles="fi-open fi-register" bytes="ftr_iov_bytes(iov, count)"
    domain iov:iov[count] count access offset requested_key flags:mr_flags mr:out.mr context
    success "ftr_mr_opened(&call, self, *mr, bytes)"
function fi_mr_regattr slot=regattr roles="fi-open fi-register" bytes="ftr_mr_bytes(attr, flags)"
    domain attr:fi_mr_attr flags:mr_flags mr:out.mr
    success "ftr_mr_opened(&call, self, *mr, bytes)"
