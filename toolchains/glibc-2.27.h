/* Included before every file of a Jetson Nano build. The sysroot's glibc 2.31 has newer versions of
 * these functions than the board's 2.27, so calls are bound to the ones that both have. */
__asm__(".symver exp, exp@GLIBC_2.17");
__asm__(".symver exp2, exp2@GLIBC_2.17");
__asm__(".symver log, log@GLIBC_2.17");
__asm__(".symver log2, log2@GLIBC_2.17");
__asm__(".symver pow, pow@GLIBC_2.17");
__asm__(".symver fcntl64, fcntl@GLIBC_2.17");
