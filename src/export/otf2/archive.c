/* Writes an OTF2 archive: the events, a batch of processes at a time, and then the definitions. */
#include "export/export.h"

#include "export/otf2/definitions.h"
#include "export/otf2/events.h"

enum {
    /* Each thread being written holds a buffer and a descriptor, so processes go in batches. */
    BATCH = 128,
    MOST_PLACES = 1 << 20,
};

FTR_PRINTF(6, 0)
static OTF2_ErrorCode keep_first_error(void *problem, const char *file, uint64_t line,
                                       const char *function, OTF2_ErrorCode code,
                                       const char *format, va_list values)
{
    (void)file, (void)line, (void)function;
    char detail[512] = "";
    if (code <= OTF2_SUCCESS || ((struct ftr_text *)problem)->size)
        return code;
    if (format)
        (void)vsnprintf(detail, sizeof detail, format, values);
    ftr_text_printf(problem, "%s (%s)", OTF2_Error_GetDescription(code), detail);
    return code;
}

static OTF2_FlushType always_flush(void *data, OTF2_FileType type, OTF2_LocationRef location,
                                   void *caller, bool final)
{
    (void)data, (void)type, (void)location, (void)caller, (void) final;
    return OTF2_FLUSH;
}

/* Refusing a second chunk makes the library write out the first, so memory stays bounded. */
static void *allocate_one_chunk(void *data, OTF2_FileType type, OTF2_LocationRef location,
                                void **chunk, uint64_t size)
{
    (void)data, (void)type, (void)location;
    return *chunk ? NULL : (*chunk = ftr_resize(NULL, size, 1));
}

static void free_chunk(void *data, OTF2_FileType type, OTF2_LocationRef location, void **chunk,
                       bool final)
{
    (void)data, (void)type, (void)location, (void) final;
    free(*chunk);
    *chunk = NULL;
}

static void write_batches(struct ftr_otf2 *self, const struct ftr_sources *sources,
                          const struct ftr_observer *also)
{
    for (size_t first = 0; first < sources->count && !self->problem->size; first += BATCH) {
        struct ftr_sources batch = {
            .run = sources->run,
            .readers = sources->readers + first,
            .processes = sources->processes + first,
            .count = sources->count - first < BATCH ? sources->count - first : BATCH,
        };
        ftr_otf2_write_events(self, &batch, also);
        ftr_catalog_forget_tasks(&self->catalog);
    }
}

/* Readers expect both files of every location, also of one with no events. */
static void write_empty_files(struct ftr_otf2 *self)
{
    OTF2_Archive *archive = self->archive;
    for (size_t i = 0; i < self->location_count && !self->problem->size; i++)
        if (!self->locations[i].events)
            OTF2_Archive_CloseEvtWriter(archive, OTF2_Archive_GetEvtWriter(archive, i));
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    for (size_t i = 0; i < self->location_count && !self->problem->size; i++)
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, i));
    OTF2_Archive_CloseDefFiles(archive);
}

static void write_archive(struct ftr_otf2 *self, const struct ftr_sources *sources,
                          const struct ftr_observer *also)
{
    static const OTF2_FlushCallbacks flushing = {.otf2_pre_flush = always_flush};
    static const OTF2_MemoryCallbacks memory = {allocate_one_chunk, free_chunk};
    FTR_RESERVE(self->locations, self->location_capacity, self->place_count);
    for (; self->location_count < self->place_count; self->location_count++)
        self->locations[self->location_count].place = self->location_count;
    OTF2_Archive_SetFlushCallbacks(self->archive, &flushing, NULL);
    OTF2_Archive_SetMemoryCallbacks(self->archive, &memory, NULL);
    OTF2_Archive_SetCreator(self->archive, PACKAGE_STRING);
    if (OTF2_Archive_SetSerialCollectiveCallbacks(self->archive) != OTF2_SUCCESS)
        return;
    OTF2_Archive_OpenEvtFiles(self->archive);
    write_batches(self, sources, also);
    write_empty_files(self);
    if (!self->problem->size)
        ftr_otf2_write_definitions(self);
}

static void free_comm(struct ftr_otf2_comm *comm)
{
    free(comm->name);
    free(comm->places);
    free(comm);
}

bool ftr_export_otf2(const struct ftr_sources *sources, const struct ftr_observer *also,
                     const char *folder, const char *name, struct ftr_text *problem)
{
    struct ftr_otf2 self = {.run = sources->run, .problem = problem};
    OTF2_Error_RegisterCallback(keep_first_error, problem);
    ftr_otf2_assign_places(&self);
    ftr_catalog_init(&self.catalog, BATCH);
    /* The longest definition lists every place, in up to 10 bytes each. */
    uint64_t definition_chunk = OTF2_CHUNK_SIZE_MIN + 10 * self.place_count;
    if (self.place_count > MOST_PLACES)
        ftr_text_printf(problem, "the run claims more than %d ranks", MOST_PLACES);
    else
        self.archive =
            OTF2_Archive_Open(folder, name, OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                              definition_chunk, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    if (self.archive) {
        write_archive(&self, sources, also);
        OTF2_Archive_Close(self.archive);
    }
    FTR_TABLE_FREE(self.comms, free_comm);
    ftr_catalog_free(&self.catalog);
    free(self.locations);
    free(self.world_places);
    return self.archive && !problem->size;
}
