#include "rom.h"
#define STUB(name) __attribute__((weak)) void name##_stub(void) __asm__(#name); void name##_stub(void) {}
STUB(start_machine) STUB(report_unwritten) STUB(start_module) STUB(open_module_unit) STUB(library_vectors)
STUB(no_vectors) STUB(debug) STUB(start_task) STUB(init_port) STUB(finish_request) STUB(sleep_micros)
STUB(memcpy) STUB(memset)
