/* fitrace stacks: where every rank is. */
#include "analyse/stacks/tree.h"
#include "cli/commands/commands.h"
#include "cli/input.h"

static void add_line(struct ftr_text *out, int depth, const struct ftr_stack_node *node)
{
    if (!node->name && !node->group)
        return;
    ftr_text_printf(out, "%*s", 2 * depth, "");
    if (node->name) {
        ftr_text_put(out, node->name);
    } else {
        bool failed = node->group->place.state <= FTR_RANK_EXITED;
        ftr_text_printf(out, "%s=> ", ftr_colour(failed ? FTR_RED : FTR_CYAN));
        ftr_stack_group_describe(out, node->group);
        ftr_text_put(out, ftr_colour(FTR_PLAIN));
    }
    ftr_text_put(out, "\n");
}

/* Adds the ranks of a branch, the frames that they share, and then the branches where they part. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a backtrace
static void add_branch(struct ftr_text *out, int depth, const struct ftr_stack_node *node)
{
    ftr_text_printf(out, "%*s%s", 2 * depth, "", ftr_colour(FTR_BOLD));
    ftr_members_describe(out, &node->members);
    ftr_text_printf(out, "%s\n", ftr_colour(FTR_PLAIN));
    add_line(out, depth + 1, node);
    while (node->child && !node->child->sibling) {
        node = node->child;
        add_line(out, depth + 1, node);
    }
    for (node = node->child; node; node = node->sibling)
        add_branch(out, depth + 1, node);
}

static int show_stacks(const struct ftr_arguments *arguments)
{
    struct ftr_text out = {0};
    struct ftr_emitter emitter = {.out = &out};
    bool is_text = !ftr_argument_syntax(arguments, &emitter.syntax);
    struct ftr_run *run = ftr_input_run(arguments->operands[0]);
    struct ftr_stack_tree *stacks = ftr_stack_tree_read(run);
    ftr_input_warn_of_gaps(&stacks->sources);
    if (is_text) {
        for (const struct ftr_stack_node *root = stacks->top.child; root; root = root->sibling)
            add_branch(&out, 0, root);
        ftr_input_cite(run, "\nread", &out);
    } else {
        ftr_emit_map(&emitter, FTR_BLOCK);
        ftr_emit_key(&emitter, "groups");
        ftr_stack_tree_emit(stacks, &emitter);
        ftr_emit_end(&emitter);
    }
    ftr_print(&out);
    ftr_text_free(&out);
    ftr_stack_tree_free(stacks);
    ftr_run_close(run);
    return FTR_EXIT_FINE;
}

const struct ftr_command ftr_stacks_command = {
    .name = "stacks",
    .summary = "Show where every rank is, as a tree",
    .operands = "[RUN]",
    .details = "Groups the ranks by their call stacks, outermost frame first. The job may be\n"
               "running or dead. Only the end of each journal is read, and nothing attaches.\n",
    .examples = "fitrace stacks\n"
                "fitrace stacks --format json | jq '.groups[] | select(.call == null).ranks'\n",
    .options = FTR_OPTIONS(FTR_FORMAT_OPTION),
    .max_operands = 1,
    .run = show_stacks,
};
