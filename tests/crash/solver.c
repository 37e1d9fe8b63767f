/* A shared library of the user's own. */
void solve(int *cell)
{
    *cell = 1; /* in the library */
}
