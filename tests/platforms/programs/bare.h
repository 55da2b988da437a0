/* What a program needs to run under qemu-user on a small core, without a C library. */
#if __STDC_HOSTED__ /* for the right answers */
#include <sys/syscall.h>
#include <unistd.h>
enum { READ = SYS_read, WRITE = SYS_write, EXIT = SYS_exit };
#define system_call(first, second, third, number) syscall(number, first, second, third)
#define _start main
#else
#ifdef __riscv
enum { READ = 63, WRITE = 64, EXIT = 93 };
__asm__(".text\nsystem_call: mv a7, a3\n ecall\n ret");
#else
enum { READ = 3, WRITE = 4, EXIT = 1 };
__asm__(".text\n.thumb_func\nsystem_call: push {r7, lr}\n mov r7, r3\n svc 0\n pop {r7, pc}");
#endif
void system_call(int first, void *second, size_t third, int number);

/* What any compiler may call, even without a C library. No path depends on the bytes. */
void *memcpy(void *to, const void *from, size_t n) {
    for (size_t i = 0; i < n; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
void *memset(void *to, int byte, size_t n) {
    for (size_t i = 0; i < n; i++) ((volatile char *)to)[i] = (char)byte;
    return to;
}
#if defined(__clang__) && defined(__arm__)
#define IN_EABI(suffix) \
    void __aeabi_memcpy##suffix(void *to, const void *from, size_t n) { memcpy(to, from, n); } \
    void __aeabi_memclr##suffix(void *to, size_t n) { memset(to, 0, n); } \
    void __aeabi_memset##suffix(void *to, size_t n, int byte) { memset(to, byte, n); }
IN_EABI() IN_EABI(4) IN_EABI(8)
#endif
#endif
