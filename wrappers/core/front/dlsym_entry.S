/* dlsym and dlvsym learn their caller from the return address, for RTLD_NEXT and for its scope.
 * So these ask dlsym.c where to go, and then jump there with the stack as they found it. */

#if defined(__x86_64__)

	.macro interpose name
	.globl \name
	.type \name, @function
\name:
	.cfi_startproc
	endbr64
	push %rdi
	.cfi_adjust_cfa_offset 8
	push %rsi
	.cfi_adjust_cfa_offset 8
	push %rdx
	.cfi_adjust_cfa_offset 8
	call ftr_choose_\name
	pop %rdx
	.cfi_adjust_cfa_offset -8
	pop %rsi
	.cfi_adjust_cfa_offset -8
	pop %rdi
	.cfi_adjust_cfa_offset -8
	jmp *%rax
	.cfi_endproc
	.size \name, . - \name
	.endm

#elif defined(__aarch64__)

	.macro interpose name
	.globl \name
	.type \name, %function
	.balign 4
\name:
	.cfi_startproc
	hint 34 /* bti c */
	stp x29, x30, [sp, -48]!
	.cfi_def_cfa_offset 48
	.cfi_offset x29, -48
	.cfi_offset x30, -40
	mov x29, sp
	stp x0, x1, [sp, 16]
	str x2, [sp, 32]
	bl ftr_choose_\name
	mov x16, x0
	ldp x0, x1, [sp, 16]
	ldr x2, [sp, 32]
	ldp x29, x30, [sp], 48
	.cfi_restore x29
	.cfi_restore x30
	.cfi_def_cfa_offset 0
	br x16
	.cfi_endproc
	.size \name, . - \name
	.endm

#else
#error "fitrace supports x86-64 and aarch64"
#endif

	.text
	interpose dlsym
	interpose dlvsym

	.section .note.GNU-stack, "", %progbits
