/* As variables.c, for the types of C++. */
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include "../case.h"
#include <array>
#include <complex>
#include <vector>

#define OR(wrong, right) (faulty ? (wrong) : (right))
#define SHOW(buffer, count, type) MPI_Bcast(buffer, count, type, 0, MPI_COMM_SELF)

enum class Phase : long {
    solid
};
struct Tag {
};

struct Body : Tag {
    virtual ~Body() = default;
    static int made;
    double mass = 0;
    int id = 0;
};

struct Star : Body {
    int kind = 0; // in the padding of its base
    std::array<float, 3> colour{};

    __attribute__((noinline)) void share()
    {
        // error buffer-type: `star.mass`
        SHOW(&mass, 1, OR(MPI_FLOAT, MPI_DOUBLE));
        SHOW(&id, 2, MPI_INT);
        SHOW(colour.data(), 3, MPI_FLOAT);
    }
};

namespace model
{
std::array<std::complex<double>, 4> waves;
}

template <typename Number> __attribute__((noinline)) void post(MPI_Request *request)
{
    std::array<Number, 2> message{};
    // error buffer-bounds: returned too early
    MPI_Isend(OR(&message[0], &model::waves[0]), 2, MPI_DOUBLE, 0, 0, MPI_COMM_SELF, request);
}

static inline void show_temporary(std::array<double, 32> &&values)
{
    SHOW(values.data(), 32, MPI_DOUBLE);
}

int main(int argc, char **argv)
{
    start(argc, argv);
    show_temporary({});
    std::array<int, 64> counts{};
    std::vector<double> values(4);
    Phase phase = Phase::solid;
    Star star;
    star.share();
    // error buffer-bounds: `counts`
    SHOW(counts.data(), OR(65, 64), MPI_INT);
    // error buffer-type: holds Phase
    SHOW(&phase, 1, OR(MPI_INT, MPI_LONG));
    // error buffer-type: `values`
    SHOW(OR((void *)&values, values.data()), 2, MPI_DOUBLE);
    // error buffer-type: `waves`
    SHOW(&model::waves, 4, OR(MPI_C_FLOAT_COMPLEX, MPI_DOUBLE));
    SHOW(&model::waves, 4, MPI_CXX_DOUBLE_COMPLEX);
    [&] {
        // error buffer-type: holds int
        SHOW(&counts[1], 1, OR(MPI_FLOAT, MPI_INT));
    }();
    MPI_Request request;
    post<std::complex<double>>(&request);
    MPI_Recv(values.data(), 2, MPI_DOUBLE, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
