/* Names each fi_info, and writes its contents as an `attr` event whenever they have changed. */
#pragma once

#include "fabric/types.h"

/* Each of these gives an fi_info's name, after an `attr` event if its contents are new. */
uint64_t ftr_info_name(struct ftr_thread *thread, const struct fi_info *info);
uint64_t ftr_hints_name(struct ftr_thread *thread, const struct ftr_target *target,
                        const struct fi_info *hints);
uint64_t ftr_result_name(struct ftr_thread *thread, const struct fi_info *info);
uint64_t ftr_info_copied(struct ftr_thread *thread, const struct fi_info *copy, bool blank);
uint64_t ftr_info_forget(struct ftr_thread *thread, const struct fi_info *list);
void ftr_put_infos(struct ftr_thread *thread, const struct fi_info *list);
