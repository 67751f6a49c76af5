/* Code and constants lie in the cartridge, the stack in the fast internal RAM, and the report in the external RAM. */
ENTRY(_start)

MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 32M
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K
}

SECTIONS {
    .text : { KEEP(*(.header)) *(.text*) *(.rodata*) } > rom
    .report (NOLOAD) : { *(.bss.report) } > ewram
    .statics (NOLOAD) : { *(.data*) *(.bss*) KEEP(*(.init_array*)) } > iwram
    /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}

stack_top = ORIGIN(iwram) + LENGTH(iwram) - 256; /* the BIOS has the rest */

ASSERT(SIZEOF(.statics) == 0, "nothing sets up static variables: keep them on the stack")
