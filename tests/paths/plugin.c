/* Built twice, with different frames but the same offsets, so that one can replace the other. */
#ifndef FRAME
#define FRAME 256
#endif

void through_plugin(void (*go_on)(const char *), const char *route)
{
    volatile char frame[FRAME];
    frame[0] = 0;
    go_on(route);
    frame[1] = frame[0];
}
