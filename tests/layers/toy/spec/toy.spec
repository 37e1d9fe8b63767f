layer toy returns=result succeeded="ret == 0"

enum result use=error
    TOY_OK TOY_FULL
kind size c=size_t type=UINT
kind string c="const char *" put="ftr_put_string(thread, $)"
handle box c="void *"

function toy_open roles=constructor
    name:string box:new.box
function toy_put
    box@object size@bytes
function toy_close roles=free
    box:closed.box
