# Endpoints and connection management.

table ep fi_ops_ep
function fi_cancel slot=cancel returns=ssize roles=fi-cancel
    ep:fid context
function fi_getopt slot=getopt query=yes
    ep:fid level optname optval:filled.option[optlen?*optlen:0]
    optlen:out.size even_if=true
function fi_setopt slot=setopt reshapes=yes
    ep:fid level optname optval:option[optlen] optlen
    success "ftr_shadow_bindings(self)"
function fi_tx_context slot=tx_ctx roles=fi-open
    sep:ep index attr:fi_tx_attr tx_ep:out.ep context
    success "ftr_context_opened(&call, self, *tx_ep, attr, NULL)"
function fi_rx_context slot=rx_ctx roles=fi-open
    sep:ep index attr:fi_rx_attr rx_ep:out.ep context
    success "ftr_context_opened(&call, self, *rx_ep, NULL, attr)"
function fi_rx_size_left slot=rx_size_left returns=ssize query=yes
    ep
function fi_tx_size_left slot=tx_size_left returns=ssize query=yes
    ep

kind connected_peer c="void *" type=LABEL word="ftr_connected_peer(self)"
kind connect_peer c="void *" type=LABEL word="ftr_connecting(self, addr)"

struct fi_collective_addr
    set:fid coll_addr

table cm fi_ops_cm
function fi_setname slot=setname
    fid addr:address[addrlen] addrlen
function fi_getname slot=getname query=yes
    fid addr:filled.address[addrlen?*addrlen:0]
    addrlen:out.size even_if=true
    success "ftr_named(thread, self, addr, addrlen ? *addrlen : 0)"
function fi_getpeer slot=getpeer query=yes
    ep addr:filled.address[addrlen?*addrlen:0]
    addrlen:out.size even_if=true
function fi_connect slot=connect
    ep addr:address[self->addr_size] param:secret[paramlen] paramlen
    peer:connect_peer@peer key=yes
function fi_listen slot=listen
    pep
    success "ftr_learn_name(thread, self)"
function fi_accept slot=accept
    ep param:secret[paramlen] paramlen
    peer:connected_peer@peer key=yes
function fi_reject slot=reject
    pep handle:fid param:secret[paramlen] paramlen
function fi_shutdown slot=shutdown
    ep flags:no_flags
    peer:connected_peer@peer key=yes
function fi_join slot=join optional=yes roles=fi-open
    ep addr:address[self->addr_size] flags:op_flags mc:out.mc context
    success "ftr_opened(&call, self, FTR_KIND_mc, *mc)"
function fi_join_collective when="flags & FI_COLLECTIVE && addr" roles=fi-open depth=2 \
        arg=ftr_fi_collective_addr(addr)
    ep coll_addr:address_in=ARG->coll_addr set:fid=ARG->set flags:op_flags mc:out.mc context
