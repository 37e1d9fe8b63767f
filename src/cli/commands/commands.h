/* The commands of `fitrace`. Each is in the file of its name. */
#pragma once

#include "cli/command.h"

extern const struct ftr_command ftr_run_command, ftr_diagnose_command, ftr_stacks_command,
    ftr_summary_command, ftr_yaml_command, ftr_diff_command, ftr_report_command, ftr_export_command,
    ftr_pack_command, ftr_list_command, ftr_clean_command, ftr_postmortem_command;
