/* The page's files, as strings. */

.macro string name, files:vararg
    .globl \name
    .hidden \name
    .type \name, %object
\name:
.irp file, \files
    .incbin "export/page/\file"
.endr
    .byte 0
    .size \name, . - \name
.endm

.section .rodata
string ftr_page_html, page.html
string ftr_page_style, page.css
string ftr_page_script, common.js, heat.js, timeline.js
string ftr_page_layers, layers.js
string ftr_page_start, page.js

.section .note.GNU-stack, "", %progbits
