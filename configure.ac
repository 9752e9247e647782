AC_INIT([specgram], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([DEPS], [sndfile flac ogg libmpg123 >= 1.27 soxr libpng zlib freetype2])
PKG_CHECK_MODULES([ISAL], [libisal],
    [AC_DEFINE([HAVE_ISAL], [1], [ISA-L compresses pictures.])],
    [AC_MSG_WARN([ISA-L is missing, so pictures will take longer to compress])])
AC_CHECK_FUNCS([mallopt])
AC_CHECK_HEADER([simde/x86/avx2.h], [], [AC_MSG_ERROR([SIMDe is missing; ./bootstrap installs it])])

dnl GCC otherwise moves each operation to where its result is used, which undoes the order that the
dnl kernels are written in, and spills registers. It costs a quarter of the FFT's speed.
AC_MSG_CHECKING([whether $CC takes -fno-tree-ter])
users_cflags=$CFLAGS
CFLAGS="$CFLAGS -Werror -fno-tree-ter"
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int unused;]])], [keeps_order=yes], [keeps_order=no])
CFLAGS=$users_cflags
AC_MSG_RESULT([$keeps_order])
AS_IF([test $keeps_order = yes], [AC_SUBST([KERNEL_CFLAGS], [-fno-tree-ter])])

AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64])

dnl Only the tests and the benchmark need what follows.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
PKG_CHECK_MODULES([FFTW], [fftw3f], [have_fftw=yes], [have_fftw=no])
AM_CONDITIONAL([HAVE_FFTW], [test "$have_fftw" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
