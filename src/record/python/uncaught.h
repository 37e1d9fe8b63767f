/* Writes an `exception` event for each exception that Python reports as uncaught. The program sees
 * nothing of it: sys.excepthook and threading.excepthook stay its own. */
#pragma once

/* Has the main thread set this up, once, when it next runs Python code. Does nothing unless Python
 * is running, so call it again then. Needs no GIL. */
void ftr_python_watch_for_uncaught(void);
