@ The cartridge's header, and all the runtime that the game has.

    .syntax unified
    .section .header, "ax"
    .arm
    .global _start
_start:
    b reset
    .space 156                  @ a console wants its maker's logo here, which gbafix adds; emulators do not
    .ascii "REPRISE\0\0\0\0\0"  @ title
    .space 6                    @ codes of the game and its maker
    .byte 0x96
    .space 10
    .byte 0x37                  @ checksum of the header
    .space 2

reset:
    ldr sp, =stack_top
    ldr r0, =main
    bx r0

@ The compiler may call these two for any copy or initialiser.
    .text
    .thumb

    .global memcpy
    .thumb_func
memcpy:
    movs r3, r0
    orrs r3, r1
    orrs r3, r2
    lsls r3, #30
    bne 2f
    push {r0, r4, r5}
    subs r2, #12
    bcc 4f
1:  ldmia r1!, {r3, r4, r5}
    stmia r0!, {r3, r4, r5}
    subs r2, #12
    bcs 1b
4:  adds r2, #12
    beq 6f
5:  ldmia r1!, {r3}
    stmia r0!, {r3}
    subs r2, #4
    bne 5b
6:  pop {r0, r4, r5}
    bx lr
2:  subs r2, #1
    bcc 3f
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    b 2b
3:  bx lr

    .global memset
    .thumb_func
memset:
    subs r2, #1
    bcc 1f
    strb r1, [r0, r2]
    b memset
1:  bx lr
