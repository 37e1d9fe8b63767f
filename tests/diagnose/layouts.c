/* Sends from one random datatype while receiving into another nearby. MPI_Unpack shows which bytes
 * each covers. Prints how many pairs overlap, how many only interleave, and how many receives
 * overlap themselves. */
#include "case.h"

#include <stdio.h>

enum {
    ROOM = 1 << 14,
    PAIRS = 3000,
};

static char memory[ROOM];

static int below(int limit)
{
    return (int)(random() % limit);
}

static MPI_Datatype derive(MPI_Datatype old)
{
    MPI_Aint lb, extent;
    MPI_Type_get_extent(old, &lb, &extent);
    int lengths[] = {1 + below(2), below(2), 1}, at[] = {9 + below(3), -3 - below(3), below(7)};
    MPI_Aint bytes[] = {at[0] * extent + 1, at[1] * extent, at[2] * extent + below(2)};
    int sizes[] = {3, 4}, part[] = {1 + below(2), 1 + below(2)}, from[] = {below(2), below(3)};
    MPI_Datatype made, members[] = {old, MPI_SHORT, old};
    int order = below(2) ? MPI_ORDER_C : MPI_ORDER_FORTRAN, sign = below(4) ? 1 : -1;
    switch (below(10)) {
    case 0:
        MPI_Type_contiguous(2, old, &made);
        break;
    case 1:
        MPI_Type_vector(2 + below(2), lengths[0], sign * (3 + below(3)), old, &made);
        break;
    case 2:
        MPI_Type_create_hvector(3, 1, sign * (extent + 1 + below(9)), old, &made);
        break;
    case 3:
        MPI_Type_indexed(3, lengths, at, old, &made);
        break;
    case 4:
        MPI_Type_create_hindexed(3, lengths, bytes, old, &made);
        break;
    case 5:
        MPI_Type_create_indexed_block(3, 2, at, old, &made);
        break;
    case 6:
        MPI_Type_create_struct(3, lengths, bytes, members, &made);
        break;
    case 7:
        MPI_Type_create_subarray(2, sizes, part, from, order, old, &made);
        break;
    case 8:
        MPI_Type_create_resized(old, lb, below(2) ? extent + below(9) : extent / 2 + 1, &made);
        break;
    default:
        MPI_Type_dup(old, &made);
    }
    return made;
}

struct buffer {
    MPI_Datatype type;
    int offset, count, bytes;
    char covered[ROOM];
};

static void make_buffer(struct buffer *buffer)
{
    static char ones[ROOM];
    MPI_Datatype inner = derive(below(2) ? MPI_CHAR : MPI_SHORT);
    buffer->type = derive(inner);
    MPI_Type_free(&inner);
    MPI_Type_commit(&buffer->type);
    buffer->offset = ROOM / 2 + below(40);
    buffer->count = 1 + below(3);
    buffer->bytes = 0;
    memset(ones, 1, ROOM);
    memset(buffer->covered, 0, ROOM);
    MPI_Unpack(ones, ROOM, &buffer->bytes, buffer->covered + buffer->offset, buffer->count,
               buffer->type, WORLD);
}

static bool overlaps_itself(const struct buffer *buffer)
{
    int covered = 0;
    for (int at = 0; at < ROOM; at++)
        covered += buffer->covered[at];
    return covered < buffer->bytes;
}

int main(int argc, char **argv)
{
    static struct buffer out, in;
    static char packed[2][ROOM];
    int overlapping = 0, interleaved = 0, doubled = 0;
    start(argc, argv);
    for (int pair = 0; pair < PAIRS; pair++) {
        make_buffer(&out);
        make_buffer(&in);
        while (overlaps_itself(&in)) {
            doubled++;
            MPI_Request request;
            char *to = memory + in.offset;
            MPI_Irecv(to, in.count, in.type, 0, 2, WORLD, &request); /* overlaps itself */
            MPI_Cancel(&request);
            MPI_Wait(&request, MPI_STATUS_IGNORE);
            MPI_Type_free(&in.type);
            make_buffer(&in);
        }
        bool overlaps = false, mingles = false;
        const char *first = memchr(in.covered, 1, ROOM);
        for (int at = 0; at < ROOM; at++) {
            overlaps |= out.covered[at] && in.covered[at];
            mingles |=
                out.covered[at] && first < in.covered + at && memchr(in.covered + at, 1, ROOM - at);
        }
        overlapping += overlaps;
        interleaved += mingles && !overlaps;

        MPI_Request requests[3];
        char *from = memory + out.offset, *to = memory + in.offset;
        MPI_Isend(from, out.count, out.type, 0, 0, WORLD, &requests[0]);
        MPI_Recv(packed[0], ROOM, MPI_PACKED, 0, 0, WORLD, MPI_STATUS_IGNORE);
        MPI_Isend(packed[1], in.bytes, MPI_PACKED, 0, 1, WORLD, &requests[1]);
        if (overlaps)
            MPI_Irecv(to, in.count, in.type, 0, 1, WORLD, &requests[2]); /* truly overlaps */
        else
            MPI_Irecv(to, in.count, in.type, 0, 1, WORLD, &requests[2]);
        MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
        MPI_Type_free(&out.type);
        MPI_Type_free(&in.type);
    }
    printf("%d %d %d\n", overlapping, interleaved, doubled);
    return MPI_Finalize();
}
