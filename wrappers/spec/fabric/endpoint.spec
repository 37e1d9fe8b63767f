# Endpoints and connection management.

table ep fi_ops_ep
call fi_cancel slot=cancel returns=ssize roles=fi-cancel
    ep:fid context
call fi_getopt slot=getopt query=yes
    ep:fid level optname >optval:option(optlen?*optlen:0) &*optlen:size
call fi_setopt slot=setopt reshapes=yes
    ep:fid level optname optval:option(optlen) optlen
    .after "ftr_shadow_bindings(self)"
call fi_tx_context slot=tx_ctx roles=fi-open
    sep:ep index attr:fi_tx_attr *tx_ep:ep context
    .after "ftr_context_opened(thread, call, self, *tx_ep, attr, NULL)"
call fi_rx_context slot=rx_ctx roles=fi-open
    sep:ep index attr:fi_rx_attr *rx_ep:ep context
    .after "ftr_context_opened(thread, call, self, *rx_ep, NULL, attr)"
call fi_rx_size_left slot=rx_size_left returns=ssize query=yes
    ep
call fi_tx_size_left slot=tx_size_left returns=ssize query=yes
    ep

kind connected_peer c="void *" type=LABEL word="ftr_connected_peer(self)"
kind connect_peer c="void *" type=LABEL word="ftr_connecting(self, addr)"

struct fi_collective_addr
    set:fid coll_addr

table cm fi_ops_cm
call fi_setname slot=setname
    fid addr:address(addrlen) addrlen
call fi_getname slot=getname query=yes
    fid >addr:address(addrlen?*addrlen:0) &*addrlen:size
    .after "ftr_named(thread, self, addr, addrlen ? *addrlen : 0)"
call fi_getpeer slot=getpeer query=yes
    ep >addr:address(addrlen?*addrlen:0) &*addrlen:size
call fi_connect slot=connect
    ep addr:address(self->addr_size) param:secret(paramlen) paramlen
    .key peer:connect_peer use=peer
call fi_listen slot=listen
    pep
    .after "ftr_learn_name(thread, self)"
call fi_accept slot=accept
    ep param:secret(paramlen) paramlen
    .key peer:connected_peer use=peer
call fi_reject slot=reject
    pep handle:fid param:secret(paramlen) paramlen
call fi_shutdown slot=shutdown
    ep flags:no_flags
    .key peer:connected_peer use=peer
call fi_join slot=join optional=yes roles=fi-open
    ep addr:address(self->addr_size) flags:op_flags *mc context
    .after "ftr_opened(thread, call, self, FTR_KIND_mc, *mc)"
call fi_join_collective when="flags & FI_COLLECTIVE && addr" roles=fi-open depth=2 \
        arg=ftr_fi_collective_addr(addr)
    ep coll_addr:address_in=ARG->coll_addr set:fid=ARG->set flags:op_flags *mc context
