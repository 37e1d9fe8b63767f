# Address vectors.

struct fi_av_attr
    type:av_type rx_ctx_bits:int count ep_per_node:size name map_addr:pointer flags:av_flags

table av fi_ops_av
function fi_av_insert slot=insert
    av addr:addresses[count] count fi_addr:filled.fi_addrs[count] flags:insert_flags context
    success "ftr_av_inserted(self, addr, count, fi_addr, ret)"
function fi_av_insertsvc slot=insertsvc
    av node service fi_addr:out.given_addr flags:insert_flags context
    success "ftr_av_resolved(self, 1, fi_addr, ret)"
function fi_av_insertsym slot=insertsym
    av node nodecnt:size service svccnt:size fi_addr:filled.fi_addrs[nodecnt*svccnt]
    flags:insert_flags
    context
    success "ftr_av_resolved(self, nodecnt * svccnt, fi_addr, ret)"
function fi_av_remove slot=remove
    av fi_addr:fi_addrs[count] count flags:insert_flags
    success "ftr_av_removed(self, fi_addr, count)"
function fi_av_lookup slot=lookup query=yes
    av fi_addr addr:filled.address[ftr_fitted(room,addrlen)]
    addrlen:out.size even_if=true
    before "size_t room = addrlen ? *addrlen : 0"
function fi_av_straddr slot=straddr returns=text[room] query=yes
    av addr:address[self->addr_size] buf
    len:out.size even_if=true
    before "size_t room = len ? *len : 0"
function fi_av_set slot=av_set optional=yes roles=fi-open
    av attr:fi_av_set_attr set:out.av_set context
    success "ftr_opened(&call, self, FTR_KIND_av_set, *set)"
function fi_av_insert_auth_key slot=insert_auth_key optional=yes
    av auth_key:secret[auth_key_size] auth_key_size fi_addr:out.given_addr flags:insert_flags
function fi_av_lookup_auth_key slot=lookup_auth_key optional=yes query=yes
    av addr:fi_addr auth_key:filled.secret[ftr_fitted(room,auth_key_size)]
    auth_key_size:out.size even_if=true
    before "size_t room = auth_key_size ? *auth_key_size : 0"
function fi_av_set_user_id slot=set_user_id optional=yes
    av fi_addr user_id:fi_addr flags:insert_flags
