/* The exported MPI_X and PMPI_X. Each jumps through its slot, which at first holds the resolver,
 * and so needs no prototype and leaves no frame. */

#if defined(__x86_64__)
#include <cet.h>

.macro jump_through slot
    _CET_ENDBR
    lea \slot(%rip), %r11
    jmp *(%r11)
.endm

/* No MPI function takes a floating-point argument, so integer registers are all there is to keep.
 * %rax counts the vector arguments of the variadic MPI_Pcontrol. */
.macro resolve_and_jump
    _CET_ENDBR
    .irp name, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\name
    .cfi_adjust_cfa_offset 8
    .endr
    mov %r11, %rdi
    mov 56(%rsp), %rsi
    lea slots(%rip), %rdx
    call ftr_front_resolve
    mov %rax, %r11
    .irp name, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\name
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%r11
.endm

#elif defined(__aarch64__)

.macro jump_through slot
    adrp x16, \slot
    add x16, x16, :lo12:\slot
    ldar x17, [x16] /* whoever sees a wrapper here also sees its backend set up */
    br x17
.endm

.macro resolve_and_jump
    stp x29, x30, [sp, -80]!
    .cfi_adjust_cfa_offset 80
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x29, sp
    stp x0, x1, [sp, 16]
    stp x2, x3, [sp, 32]
    stp x4, x5, [sp, 48]
    stp x6, x7, [sp, 64]
    mov x0, x16
    mov x1, x30
    adrp x2, slots
    add x2, x2, :lo12:slots
    bl ftr_front_resolve
    mov x17, x0
    ldp x0, x1, [sp, 16]
    ldp x2, x3, [sp, 32]
    ldp x4, x5, [sp, 48]
    ldp x6, x7, [sp, 64]
    ldp x29, x30, [sp], 80
    .cfi_adjust_cfa_offset -80
    .cfi_restore x29
    .cfi_restore x30
    br x17
.endm

#else
#error "fitrace runs on x86-64 and aarch64"
#endif

.macro trampoline name
    .pushsection .data
    .quad resolver
    .popsection
    .balign 16
    .globl \name
    .type \name, %function
\name:
    jump_through (slots + 8 * slot_number)
    .size \name, . - \name
    .set slot_number, slot_number + 1
.endm

    .data
    .balign 8
slots:

    .text
    .balign 16
    .type resolver, %function
resolver:
    .cfi_startproc
    resolve_and_jump
    .cfi_endproc
    .size resolver, . - resolver

    .set slot_number, 0
    .section ftr_stub_code, "ax", %progbits
    .balign 16
    .cfi_startproc
#define FTR_MPI_FUNCTION(name) trampoline name; trampoline P##name
#include "mpi/functions.inc"
    .cfi_endproc

    .section .note.GNU-stack, "", %progbits
