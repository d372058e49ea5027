package kit

// cimgui-go's archive was built against glibc 2.38, whose sscanf has a name that older ones lack.

/*
#include <stdarg.h>

extern int __isoc99_vsscanf(const char *, const char *, va_list);

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list args;
	va_start(args, format);
	int matched = __isoc99_vsscanf(text, format, args);
	va_end(args);
	return matched;
}
*/
import "C"
