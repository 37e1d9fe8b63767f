# Address vectors.

struct fi_av_attr
    type:av_type rx_ctx_bits:int count ep_per_node:size name map_addr:pointer flags:av_flags

table av fi_ops_av
call fi_av_insert slot=insert
    av addr:addresses(count) count >fi_addr:fi_addrs(count) flags:insert_flags context
    .after "ftr_av_inserted(self, addr, count, fi_addr, ret)"
call fi_av_insertsvc slot=insertsvc
    av node service *fi_addr:given_addr flags:insert_flags context
    .after "ftr_av_resolved(self, 1, fi_addr, ret)"
call fi_av_insertsym slot=insertsym
    av node nodecnt:size service svccnt:size >fi_addr:fi_addrs(nodecnt*svccnt) flags:insert_flags
    context
    .after "ftr_av_resolved(self, nodecnt * svccnt, fi_addr, ret)"
call fi_av_remove slot=remove
    av fi_addr:fi_addrs(count) count flags:insert_flags
    .after "ftr_av_removed(self, fi_addr, count)"
call fi_av_lookup slot=lookup query=yes
    av fi_addr >addr:address(ftr_fitted(room,addrlen)) &*addrlen:size
    .before "size_t room = addrlen ? *addrlen : 0"
call fi_av_straddr slot=straddr returns=text(room) query=yes
    av addr:address(self->addr_size) buf &*len:size
    .before "size_t room = len ? *len : 0"
call fi_av_set slot=av_set optional=yes roles=fi-open
    av attr:fi_av_set_attr *set:av_set context
    .after "ftr_opened(thread, call, self, FTR_KIND_av_set, *set)"
call fi_av_insert_auth_key slot=insert_auth_key optional=yes
    av auth_key:secret(auth_key_size) auth_key_size *fi_addr:given_addr flags:insert_flags
call fi_av_lookup_auth_key slot=lookup_auth_key optional=yes query=yes
    av addr:fi_addr >auth_key:secret(ftr_fitted(room,auth_key_size)) &*auth_key_size:size
    .before "size_t room = auth_key_size ? *auth_key_size : 0"
call fi_av_set_user_id slot=set_user_id optional=yes
    av fi_addr user_id:fi_addr flags:insert_flags
