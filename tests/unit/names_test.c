/* The names of functions, and the rule for the user's frame. */
#include "support.h"

#include "read/render/users_frame.h"
#include "read/symbols/demangle.h"
#include <stdlib.h>

static void symbols_get_the_names_of_the_source(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"_ZN9LAMMPS_NS9CommBrick12forward_commEi", "LAMMPS_NS::CommBrick::forward_comm(int)"},
        {"_Z5solvei.isra.0.cold", "solve(int)"},
        {"_Znot", "_Znot"},
        {"__halo_MOD_swap.constprop.0", "halo::swap"},
        {"main._omp_fn.0", "main._omp_fn.0"},
        {"exit@@GLIBC_2.2.5", "exit"},
        {"__pyx_pw_4h5py_3h5f_6FileID_1close", "h5py.h5f.FileID.close"},
        {"__pyx_pw_4h5py_3h5f_6FileID_3get_name", "h5py.h5f.FileID.get_name"},
        {"__pyx_pf_4h5py_8_objects_8ObjectID_6__dealloc__", "h5py._objects.ObjectID.__dealloc__"},
        {"__pyx_f_4h5py_4defs_H5Fclose", "h5py.defs.H5Fclose"},
        {"__pyx_pw_99a", "a"},
        {"__pyx_tp_new_4h5py", "__pyx_tp_new_4h5py"},
    };
    for (size_t i = 0; i < FTR_COUNT(pairs); i++) {
        char *name = ftr_demangle(pairs[i][0]);
        assert_string_equal(name, pairs[i][1]);
        free(name);
    }
}

static void long_names_are_shortened(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"double Grid<3, std::pair<int, int> >::sum<double>(double (*)(int)) const", "Grid::sum"},
        {"(anonymous namespace)::swap(int)", "swap"},
        {"Grid::each(int) const::{lambda(int)#1}::operator()(int) const",
         "Grid::each::{lambda#1}::operator()"},
        {"operator<<(Out&, int)", "operator<<(Out&, int)"},
        {"<module>", "<module>"},
    };
    for (size_t i = 0; i < FTR_COUNT(pairs); i++) {
        struct ftr_text name = {0};
        ftr_function_shorten(&name, pairs[i][0]);
        assert_string_equal(ftr_text_string(&name), pairs[i][1]);
        ftr_text_free(&name);
    }
}

struct frame {
    struct ftr_module *module;
    struct ftr_line line;
};

static void assert_phrase(const char *expected, struct frame *path)
{
    struct ftr_location locations[8];
    struct ftr_source_frame all[FTR_COUNT(locations)];
    struct ftr_frames frames = {.all = all};
    for (size_t i = 0; path[i].module; i = ++frames.count) {
        locations[i] = (struct ftr_location){
            .module = path[i].module, .offset = 16, .lines = &path[i].line, .line_count = 1};
        all[i] = ftr_source_frame_at(&locations[i], 0);
    }
    struct ftr_text phrase = {0};
    ftr_frames_phrase(&phrase, &frames, 1);
    assert_string_equal(ftr_text_string(&phrase), expected);
    ftr_text_free(&phrase);
}

#define ASSERT_PHRASE(expected, ...) assert_phrase(expected, (struct frame[]){__VA_ARGS__, {0}})

static void the_nearest_owner_has_the_users_frame(void **state)
{
    (void)state;
    struct ftr_module app = {.path = "/home/me/app"}, petsc = {.path = "/home/me/libpetsc.so.3"},
                      lmp = {.path = "/usr/bin/lmp"}, lammps = {.path = "/usr/lib/liblammps.so.0"},
                      libc = {.path = "/lib/libc.so.6"},
                      h5f = {.path = "/venv/lib/python3.11/site-packages/h5py/h5f.cpython-311.so"};
    ASSERT_PHRASE(", in VecNorm, called from residual at solver.c:88",
                  {&petsc, {"VecNorm_MPI", "/src/pvec.c", 5}}, {&petsc, {"VecNorm", "/src/v.c", 7}},
                  {&app, {"residual", "/src/solver.c", 88}});
    ASSERT_PHRASE(", in VecNorm, called from residual", {&petsc, {"VecNorm", "/src/v.c", 7}},
                  {&petsc, {0}}, {&app, {"residual", NULL, 0}});
    ASSERT_PHRASE(" in Comm::forward(int), called from Verlet::run(int)",
                  {&lammps, {"Comm::forward(int)", NULL, 0}},
                  {&lammps, {"Verlet::run(int)", NULL, 0}}, {&lmp, {0}});
    ASSERT_PHRASE(" at app+0x10", {&libc, {"memcpy", NULL, 0}}, {&app, {0}});
    ASSERT_PHRASE(", in h5py's h5f, called from app+0x10", {&h5f, {0}}, {&app, {0}});
    ASSERT_PHRASE(" at tree.c:3, called from main at tree.c:20", {&app, {"walk", "/src/tree.c", 3}},
                  {&app, {"walk", "/src/tree.c", 5}}, {&app, {"visit", "/src/tree.c", 12}},
                  {&app, {"walk", "/src/tree.c", 6}}, {&app, {"main", "/src/tree.c", 20}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_get_the_names_of_the_source),
        cmocka_unit_test(long_names_are_shortened),
        cmocka_unit_test(the_nearest_owner_has_the_users_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
