# The layer, and the kinds of parameter and struct member. Every enum, flag set, struct and handle
# in the other tables is a kind too. docs/adding-a-call.md explains the syntax of all these tables.

layer fabric prefix=ftr_fi_ names=fi_ header=fabric/wrapper.h includes=rdma/fabric.h \
    returns=ret succeeded="ret >= 0" caller=ftr_fabric_classify_caller

kind int c=int type=INT aliases="timeout index prov_errno"
kind ssize c=ssize_t type=ret
kind u8 c=uint8_t type=UINT
kind u16 c=uint16_t type=UINT
kind u32 c=uint32_t type=UINT
kind u64 c=uint64_t type=UINT aliases="value threshold"
kind size c=size_t type=UINT aliases="len count iov_count rma_iov_count result_count \
compare_count paramlen addrlen optlen"
kind hex c=uint64_t type=HEX aliases="tag ignore data offset requested_key base_addr"
kind pointer c="void *" type=HEX aliases="buf desc context result result_desc compare \
compare_desc err_data op_context"
kind version c=uint32_t type=VERSION
kind no_flags c=uint64_t type=FLAGS
kind address_in c=uint64_t type=fi_addr aliases="src_addr dest_addr coll_addr root_addr"
kind string c="const char *" put="ftr_put_string(thread, $)" aliases="name node service"

kind fids c="struct fid **" put="ftr_put_fids(thread, $, %)"
kind embedded_fid c="struct fid" put="ftr_put_word(thread, &ftr_fi_fclass, $.fclass)"
handle info c="struct fi_info *" word="ftr_info_name(thread, $)" use=info
kind hints c="struct fi_info *" type=info word="ftr_hints_name(thread, target, $)" use=hints
kind info_list c="struct fi_info *" put="ftr_put_infos(thread, $)"
kind info_copy c="struct fi_info *" type=info word="ftr_info_copied(thread, $, %)"
kind info_freed c="struct fi_info *" type=info word="ftr_info_forget(thread, $)"

kind iov c="const struct iovec *" put="ftr_put_rows(thread, &ftr_fi_iovec, $, %)"
kind ioc c="const void *" put="ftr_put_rows(thread, &ftr_fi_fi_ioc, $, %)"
kind rma_iov c="const void *" put="ftr_put_rows(thread, &ftr_fi_fi_rma_iov, $, %)"
kind rma_ioc c="const void *" put="ftr_put_rows(thread, &ftr_fi_fi_rma_ioc, $, %)"
kind mr_iov c="const struct iovec *" put="ftr_put_mr_iov(thread, $, %, VIEW)"
kind fi_addrs c="uint64_t *" put="ftr_put_words(thread, &ftr_fi_given_addr, $, %)"
kind contexts c="void **" put="ftr_put_words(thread, FTR_TYPE(HEX), $, %)"
kind bytes c="void *" put="ftr_put_some_bytes(thread, $, %)"
kind secret c="void *" put="ftr_put_secret(thread, $, %)"
kind option c="void *" put="ftr_put_option(thread, $, %)"
kind control_arg c="void *" put="ftr_put_control_arg(thread, %, $, ret, VIEW)"
kind work_op c="void *" put="ftr_put_work_op(thread, %, $, VIEW)"
kind params c="struct fi_param *" put="ftr_put_params(thread, $, %)"

# An address in the object's format, of at most % bytes; and one inside an fi_info.
kind address c="void *" put="ftr_put_address(thread, self->addr_format, $, %)"
kind addresses c="void *" put="ftr_put_inserted(thread, self, $, %)"
kind info_address c="void *" put="ftr_put_address(thread, s->addr_format, $, %)"

# Structs of 64-bit words, which arrays hold in compact form.
row iovec
    iov_base:pointer iov_len:size
row fi_ioc
    addr:pointer count
row fi_rma_iov
    addr:hex len key
row fi_rma_ioc
    addr:hex count key
