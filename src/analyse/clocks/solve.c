/* Each fact bounds the difference of two shifts, so the shifts are shortest paths in a graph of
 * hosts (Bellman-Ford). A search finds the widest margin that all facts can keep, which centres the
 * answer between its bounds as NTP does. */
#include "analyse/clocks/solve.h"

#include "base/memory.h"
#include <math.h>
#include <stdlib.h>

static const double WIDEST_MARGIN = 50e3; /* taken as the latency where no reply bounds it */
static const double PRECISION = 20;
static const double FASTEST_DRIFT = 1e-2;

enum {
    STEPS_PER_SOLUTION = 20000000,
    LEAST_ROUNDS = 16,
    RATE_ROUNDS = 6,
};

static double lead_of(const struct ftr_clock_problem *problem, const struct ftr_clock_fact *fact)
{
    const struct ftr_correction *from = &problem->hosts[fact->from],
                                *to = &problem->hosts[fact->to];
    return fact->lead + to->shift + (fact->sent + fact->lead) * to->rate - from->shift -
           fact->sent * from->rate;
}

double ftr_clocks_least_lead(const struct ftr_clock_problem *problem)
{
    double least = WIDEST_MARGIN;
    for (size_t i = 0; i < problem->fact_count; i++)
        least = fmin(least, lead_of(problem, &problem->facts[i]));
    return least;
}

/* The least delays of receivers, or the least advances of senders, that keep the margin. */
static bool relax(const struct ftr_clock_problem *problem, double margin, bool delays,
                  double *amounts)
{
    size_t rounds = STEPS_PER_SOLUTION / (problem->fact_count + 1) + LEAST_ROUNDS;
    for (size_t host = 0; host < problem->host_count; host++)
        amounts[host] = 0;
    for (size_t round = 0; round <= problem->host_count && round < rounds; round++) {
        bool changed = false;
        for (size_t i = 0; i < problem->fact_count; i++) {
            const struct ftr_clock_fact *fact =
                &problem->facts[round % 2 ? problem->fact_count - 1 - i : i];
            size_t pushed = delays ? fact->to : fact->from, pusher = delays ? fact->from : fact->to;
            double needed = amounts[pusher] + margin - lead_of(problem, fact);
            if (needed > amounts[pushed] + 1) {
                amounts[pushed] = needed;
                changed = true;
            }
        }
        if (!changed)
            return true;
    }
    return false;
}

/* The mean of two solutions is one too. */
static void find_shifts(const struct ftr_clock_problem *problem, double *shifts)
{
    double *advances = ftr_alloc(problem->host_count, sizeof *advances);
    double kept = ftr_clocks_least_lead(problem), broken = WIDEST_MARGIN;
    while (broken - kept > PRECISION + fabs(kept) * 1e-6) {
        double margin = (kept + broken) / 2;
        bool keeps =
            relax(problem, margin, true, shifts) && relax(problem, margin, false, advances);
        *(keeps ? &kept : &broken) = margin;
    }
    relax(problem, kept, true, shifts);
    relax(problem, kept, false, advances);
    double first = shifts[0] - advances[0];
    for (size_t host = 0; host < problem->host_count; host++)
        shifts[host] = (shifts[host] - advances[host] - first) / 2;
    free(advances);
}

double ftr_clocks_fit_shifts(const struct ftr_clock_problem *problem)
{
    double *shifts = ftr_alloc(problem->host_count, sizeof *shifts);
    find_shifts(problem, shifts);
    for (size_t host = 0; host < problem->host_count; host++)
        problem->hosts[host].shift += shifts[host];
    free(shifts);
    return ftr_clocks_least_lead(problem);
}

/* On one scale for all hosts, as far as the answer so far can tell. */
static double time_of(const struct ftr_clock_problem *problem, const struct ftr_clock_fact *fact)
{
    const struct ftr_correction *from = &problem->hosts[fact->from];
    return fact->sent + from->shift + fact->sent * from->rate;
}

/* The shifts that suit the facts of one period. */
static double *shifts_between(const struct ftr_clock_problem *problem, double begin, double end)
{
    struct ftr_clock_fact *facts = ftr_alloc(problem->fact_count, sizeof *facts);
    struct ftr_clock_problem period = {facts, 0, problem->hosts, problem->host_count};
    for (size_t i = 0; i < problem->fact_count; i++) {
        double time = time_of(problem, &problem->facts[i]);
        if (time >= begin && time <= end)
            facts[period.fact_count++] = problem->facts[i];
    }
    double *shifts = ftr_alloc(problem->host_count, sizeof *shifts);
    find_shifts(&period, shifts);
    free(facts);
    return shifts;
}

/* A rate is the change from the shift that suits the first third to that which suits the last. */
static void improve_rates(const struct ftr_clock_problem *problem)
{
    double begin = INFINITY, end = -INFINITY;
    for (size_t i = 0; i < problem->fact_count; i++) {
        begin = fmin(begin, time_of(problem, &problem->facts[i]));
        end = fmax(end, time_of(problem, &problem->facts[i]));
    }
    double third = (end - begin) / 3;
    if (!(third > 0))
        return;
    double *early = shifts_between(problem, begin, begin + third);
    double *late = shifts_between(problem, end - third, end);
    for (size_t host = 0; host < problem->host_count; host++) {
        double rate = problem->hosts[host].rate + (late[host] - early[host]) / (2.5 * third);
        problem->hosts[host].rate = fmax(-FASTEST_DRIFT, fmin(FASTEST_DRIFT, rate));
    }
    free(early);
    free(late);
}

double ftr_clocks_fit_rates(const struct ftr_clock_problem *problem)
{
    size_t size = problem->host_count * sizeof *problem->hosts;
    struct ftr_clock_problem trial = *problem;
    trial.hosts = ftr_copy(problem->hosts, size);
    double best = ftr_clocks_least_lead(problem);
    for (int round = 0; round < RATE_ROUNDS; round++) {
        improve_rates(&trial);
        double lead = ftr_clocks_fit_shifts(&trial);
        if (lead <= best)
            continue;
        best = lead;
        for (size_t host = 0; host < problem->host_count; host++)
            problem->hosts[host] = trial.hosts[host];
    }
    free(trial.hosts);
    return best;
}
