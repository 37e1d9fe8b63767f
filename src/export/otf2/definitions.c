#include "export/otf2/definitions.h"

struct definitions {
    struct ftr_otf2 *otf2;
    OTF2_GlobalDefWriter *writer;
    OTF2_StringRef strings, empty;
    OTF2_GroupRef groups;
};

static OTF2_StringRef define_string(struct definitions *self, const char *string)
{
    struct ftr_text printable = {0};
    ftr_text_printable(&printable, string, strnlen(string, 4096));
    OTF2_GlobalDefWriter_WriteString(self->writer, self->strings, ftr_text_string(&printable));
    ftr_text_free(&printable);
    return self->strings++;
}

static OTF2_StringRef define_and_free(struct definitions *self, char *string)
{
    OTF2_StringRef number = define_string(self, string);
    free(string);
    return number;
}

static void define_attribute(struct definitions *self, OTF2_AttributeRef number, const char *name,
                             OTF2_Type type)
{
    OTF2_GlobalDefWriter_WriteAttribute(self->writer, number, define_string(self, name),
                                        self->empty, type);
}

static OTF2_RegionRole role_of(const struct ftr_run_function *function)
{
    static const OTF2_RegionRole by_pattern[] = {
        [FTR_PATTERN_UNKNOWN] = OTF2_REGION_ROLE_COLL_OTHER,
        [FTR_PATTERN_ALL] = OTF2_REGION_ROLE_COLL_ALL2ALL,
        [FTR_PATTERN_FROM_ROOT] = OTF2_REGION_ROLE_COLL_ONE2ALL,
        [FTR_PATTERN_TO_ROOT] = OTF2_REGION_ROLE_COLL_ALL2ONE,
        [FTR_PATTERN_PREFIX] = OTF2_REGION_ROLE_COLL_OTHER,
        [FTR_PATTERN_NEIGHBOURS] = OTF2_REGION_ROLE_COLL_OTHER,
    };
    if (ftr_has_word(function->roles, "io"))
        return OTF2_REGION_ROLE_FILE_IO;
    if (ftr_has_word(function->roles, "rma") || ftr_has_word(function->roles, "rma_sync"))
        return OTF2_REGION_ROLE_RMA;
    if (ftr_has_word(function->roles, "barrier"))
        return OTF2_REGION_ROLE_BARRIER;
    if (function->kind == FTR_KIND_COLLECTIVE)
        return by_pattern[function->pattern];
    if (function->kind == FTR_KIND_SEND || function->kind == FTR_KIND_RECEIVE)
        return OTF2_REGION_ROLE_POINT2POINT;
    return function->transfers ? OTF2_REGION_ROLE_DATA_TRANSFER : OTF2_REGION_ROLE_FUNCTION;
}

static void define_regions(struct definitions *self)
{
    OTF2_StringRef mpi = define_string(self, "MPI"), fabric = define_string(self, "libfabric");
    OTF2_GlobalDefWriter_WriteParadigm(self->writer, OTF2_PARADIGM_MPI, mpi,
                                       OTF2_PARADIGM_CLASS_PROCESS);
    for (const struct ftr_run_function *function = self->otf2->catalog.functions; function;
         function = function->hh.next) {
        bool is_mpi = function->kind != FTR_KIND_OTHER_LAYER;
        OTF2_StringRef layer = is_mpi                ? mpi
                               : function->is_fabric ? fabric
                                                     : define_string(self, function->layer);
        OTF2_StringRef name = define_string(self, function->name);
        OTF2_GlobalDefWriter_WriteRegion(self->writer, (OTF2_RegionRef)function->number, name, name,
                                         self->empty, role_of(function),
                                         is_mpi ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER,
                                         OTF2_REGION_FLAG_NONE, layer, 0, 0);
    }
}

/* Node 0 is the machine, and hosts follow it. `processes` is by place. */
static void define_hosts(struct definitions *self, const struct ftr_run_process **processes)
{
    const struct ftr_run *run = self->otf2->run;
    OTF2_StringRef machine = define_string(self, "machine"), node = define_string(self, "node");
    OTF2_GlobalDefWriter_WriteSystemTreeNode(self->writer, 0, machine, machine,
                                             OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    const char **hosts = ftr_alloc(run->host_count, sizeof *hosts);
    for (size_t i = 0; i < run->process_count; i++) {
        hosts[run->processes[i].host_index] = run->processes[i].host;
        processes[ftr_otf2_place(self->otf2, &run->processes[i])] = &run->processes[i];
    }
    for (uint32_t i = 0; i < run->host_count; i++)
        OTF2_GlobalDefWriter_WriteSystemTreeNode(self->writer, i + 1, define_string(self, hosts[i]),
                                                 node, 0);
    free(hosts);
}

static void define_locations(struct definitions *self)
{
    const struct ftr_otf2 *otf2 = self->otf2;
    const struct ftr_run_process **processes = ftr_alloc(otf2->place_count, sizeof(void *));
    define_hosts(self, processes);
    for (uint32_t place = 0; place < otf2->place_count; place++) {
        const struct ftr_run_process *process = processes[place];
        char *name = process ? ftr_process_label(process) : ftr_format("untraced %u", place);
        OTF2_GlobalDefWriter_WriteLocationGroup(
            self->writer, place, define_and_free(self, name), OTF2_LOCATION_GROUP_TYPE_PROCESS,
            process ? (uint32_t)process->host_index + 1 : 0, OTF2_UNDEFINED_LOCATION_GROUP);
    }
    for (size_t i = 0; i < otf2->location_count; i++) {
        const struct ftr_otf2_location *location = &otf2->locations[i];
        OTF2_GlobalDefWriter_WriteLocation(
            self->writer, i, define_and_free(self, ftr_format("thread %u", location->thread)),
            OTF2_LOCATION_TYPE_CPU_THREAD, location->events, (uint32_t)location->place);
    }
    free(processes);
}

static OTF2_GroupRef define_group(struct definitions *self, OTF2_GroupType type,
                                  const uint64_t *members, uint32_t size)
{
    OTF2_GlobalDefWriter_WriteGroup(self->writer, self->groups, self->empty, type,
                                    OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, size, members);
    return self->groups++;
}

static void define_comm(struct definitions *self, const struct ftr_otf2_comm *comm)
{
    OTF2_StringRef name = define_string(self, comm->name);
    OTF2_GroupRef first =
        define_group(self, OTF2_GROUP_TYPE_COMM_GROUP, comm->places, comm->first_size);
    if (comm->first_size == comm->size) {
        OTF2_GlobalDefWriter_WriteComm(self->writer, comm->number, name, first, OTF2_UNDEFINED_COMM,
                                       OTF2_COMM_FLAG_NONE);
        return;
    }
    OTF2_GroupRef second =
        define_group(self, OTF2_GROUP_TYPE_COMM_GROUP, comm->places + comm->first_size,
                     comm->size - comm->first_size);
    OTF2_GlobalDefWriter_WriteInterComm(self->writer, comm->number, name, first, second,
                                        OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
}

static void define_comms(struct definitions *self)
{
    const struct ftr_otf2 *otf2 = self->otf2;
    uint32_t ranks = (uint32_t)otf2->world_places[otf2->run->world_count];
    uint64_t *locations = ftr_alloc(ranks, sizeof *locations);
    for (uint32_t i = 0; i < ranks; i++)
        locations[i] = i;
    if (ranks)
        define_group(self, OTF2_GROUP_TYPE_COMM_LOCATIONS, locations, ranks);
    free(locations);
    for (const struct ftr_otf2_comm *comm = otf2->comms; comm; comm = comm->hh.next)
        if (comm->number != OTF2_UNDEFINED_COMM)
            define_comm(self, comm);
}

void ftr_otf2_write_definitions(struct ftr_otf2 *self)
{
    struct definitions definitions = {.otf2 = self,
                                      .writer = OTF2_Archive_GetGlobalDefWriter(self->archive)};
    if (!definitions.writer)
        return;
    OTF2_GlobalDefWriter_WriteClockProperties(definitions.writer, 1000000000, 0,
                                              (uint64_t)self->duration + 1,
                                              (uint64_t)self->run->start_wall_ns);
    for (const struct ftr_run_site *site = self->catalog.sites; site; site = site->hh.next)
        define_string(&definitions, site->name);
    definitions.empty = define_string(&definitions, "");
    define_attribute(&definitions, FTR_OTF2_CALL_SITE, "at", OTF2_TYPE_STRING);
    define_attribute(&definitions, FTR_OTF2_REPEATS, "repeat", OTF2_TYPE_UINT64);
    define_regions(&definitions);
    define_locations(&definitions);
    define_comms(&definitions);
}
