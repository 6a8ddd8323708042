#include "emit/c_library.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace rewrite::backend {
namespace {

// What glibc's standard headers, and those that they include, declare in C++; and GCC's built-in functions.
constexpr std::string_view c_functions =
    "a64l abort abs access acct acos acosh alarm aligned_alloc alloca arc4random arc4random_buf "
    "arc4random_uniform asctime asin asinh asprintf at_quick_exit atan atan2 atanh atexit atof atoi atol "
    "basename bcmp bcopy brk bsearch btowc bzero c16rtomb c32rtomb c8rtomb cabs calloc canonicalize "
    "canonicalize_file_name carg cbrt ccos ceil cexp chdir chown chroot cimag clearenv clearerr clock "
    "clock_adjtime clock_getcpuclockid clock_getres clock_gettime clock_nanosleep clock_settime clog clone "
    "close close_range closefrom confstr conj copy_file_range copysign cos cosh cpow creal crypt csin "
    "csqrt ctan ctermid ctime cuserid daddl daemon daylight dcgettext ddivl dfmal dgettext difftime div "
    "dmull dprintf drand48 drem dsqrtl dsubl dup dup2 dup3 duplocale dysize eaccess ecvt endusershell "
    "environ erand48 erf erfc euidaccess execl execle execlp execv execve execveat execvp execvpe exit exp "
    "exp10 exp2 explicit_bzero expm1 fabs faccessat fadd fchdir fchown fchownat fclose fcloseall fcvt "
    "fdatasync fdim fdiv fdopen feclearexcept fedisableexcept feenableexcept fegetenv fegetexcept "
    "fegetexceptflag fegetmode fegetround feholdexcept feof feraiseexcept ferror fesetenv fesetexcept "
    "fesetexceptflag fesetmode fesetround fetestexcept fetestexceptflag feupdateenv fexecve fflush ffma "
    "ffs fgetc fgetpos fgets fgetwc fgetws fileno finite flockfile floor fma fmax fmaximum fmaximum_mag "
    "fmaximum_mag_num fmaximum_num fmaxmag fmemopen fmin fminimum fminimum_mag fminimum_mag_num "
    "fminimum_num fminmag fmod fmul fopen fopencookie fork fpathconf fprintf fputc fputs fputwc fputws "
    "fread free freelocale freopen frexp fromfp fromfpx fscanf fseek fseeko fsetpos fsqrt fsub fsync ftell "
    "ftello ftruncate ftrylockfile funlockfile fwide fwprintf fwrite fwscanf gamma gcvt "
    "get_current_dir_name getc getchar getcpu getcwd getdate getdate_err getdelim getdomainname "
    "getdtablesize getegid getentropy getenv geteuid getgid getgroups gethostid gethostname getline "
    "getloadavg getlogin getopt getpagesize getpass getpayload getpgid getpgrp getpid getppid getpriority "
    "getpt getresgid getresuid getrlimit getrusage gets getsid getsubopt gettext gettid getuid "
    "getusershell getw getwc getwchar getwd gmtime grantpt group_member gsignal hypot ilogb imaxabs "
    "imaxdiv index initstate isalnum isalpha isascii isatty isblank iscanonical iscntrl isctype isdigit "
    "isfinite isgraph isinf islower isnan isprint ispunct issignaling isspace isupper iswalnum iswalpha "
    "iswblank iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit "
    "isxdigit j0 j1 jn jrand48 kill killpg l64a labs lchown lcong48 ldexp ldiv lgamma link linkat llabs "
    "lldiv llogb llrint llround localeconv localtime lockf log log10 log1p log2 logb longjmp lrand48 lrint "
    "lround lseek malloc mblen mbrlen mbrtoc16 mbrtoc32 mbrtoc8 mbrtowc mbsinit mbsnrtowcs mbsrtowcs "
    "mbstowcs mbtowc memccpy memchr memcmp memcpy memfrob memmem memmove mempcpy memrchr memset mkdtemp "
    "mkostemp mkostemps mkstemp mkstemps mktemp mktime modf mrand48 nan nanosleep nearbyint newlocale "
    "nextafter nextdown nexttoward nextup nice nrand48 obstack_printf obstack_vprintf on_exit "
    "open_memstream open_wmemstream optarg opterr optind optopt pathconf pause pclose perror pipe pipe2 "
    "popen posix_memalign posix_openpt pow pow10 pread printf prlimit profil program_invocation_name "
    "program_invocation_short_name pselect psiginfo psignal ptsname putc putchar putenv puts putw putwc "
    "putwchar pwrite qecvt qfcvt qgcvt qsort quick_exit raise rand random rawmemchr read readlink "
    "readlinkat realloc reallocarray realpath remainder remove remquo rename renameat renameat2 revoke "
    "rewind rindex rint rmdir round roundeven rpmatch sbrk scalb scalbln scalbn scanf secure_getenv seed48 "
    "select setbuf setbuffer setdomainname setegid setenv seteuid setgid sethostid sethostname setjmp "
    "setlinebuf setlocale setlogin setns setpayload setpayloadsig setpgid setpgrp setpriority setregid "
    "setresgid setresuid setreuid setrlimit setsid setstate setuid setusershell setvbuf sigabbrev_np "
    "sigaddset sigaltstack sigandset sigblock sigdelset sigdescr_np sigemptyset sigfillset siggetmask "
    "sighold sigignore siginterrupt sigisemptyset sigismember siglongjmp signal signbit signgam "
    "significand sigorset sigpause sigpending sigprocmask sigqueue sigrelse sigreturn sigset sigsetmask "
    "sigsuspend sigtimedwait sigwait sigwaitinfo sin sincos sinh sleep snprintf sprintf sqrt srand srand48 "
    "srandom sscanf ssignal stpcpy stpncpy strcasecmp strcasestr strcat strchr strchrnul strcmp strcoll "
    "strcpy strcspn strdup strerror strerrordesc_np strerrorname_np strfromd strfromf strfromf32 "
    "strfromf32x strfromf64x strfroml strfry strftime strlen strncasecmp strncat strncmp strncpy strndup "
    "strnlen strpbrk strptime strrchr strsep strsignal strspn strstr strtod strtof strtof32 strtof32x "
    "strtof64x strtoimax strtok strtol strtold strtoq strtoul strtoumax strtouq strverscmp strxfrm swab "
    "swprintf swscanf symlink symlinkat sync syncfs syscall sysconf system sysv_signal tan tanh tcgetpgrp "
    "tcsetpgrp tempnam tgamma tgkill time timegm timelocal timer_create timer_delete timer_getoverrun "
    "timer_gettime timer_settime timespec_get timespec_getres timezone tmpfile tmpnam toascii tolower "
    "totalorder totalordermag toupper towctrans towlower towupper trunc truncate ttyname ttyslot tzname "
    "tzset ualarm ufromfp ufromfpx ungetc ungetwc unlink unlinkat unlockpt unsetenv unshare uselocale "
    "usleep valloc vasprintf vdprintf vfork vfprintf vfscanf vfwprintf vfwscanf vhangup vprintf vscanf "
    "vsnprintf vsprintf vsscanf vswprintf vswscanf vwprintf vwscanf wcpcpy wcpncpy wcrtomb wcscasecmp "
    "wcscat wcschr wcschrnul wcscmp wcscoll wcscpy wcscspn wcsdup wcsftime wcslen wcsncasecmp wcsncat "
    "wcsncmp wcsncpy wcsnlen wcsnrtombs wcspbrk wcsrchr wcsrtombs wcsspn wcsstr wcstod wcstof wcstof32 "
    "wcstof32x wcstof64x wcstoimax wcstok wcstol wcstold wcstombs wcstoq wcstoul wcstoumax wcstouq wcswcs "
    "wcswidth wcsxfrm wctob wctomb wctrans wctype wcwidth wmemchr wmemcmp wmemcpy wmemmove wmempcpy "
    "wmemset wprintf write wscanf y0 y1 yn ";
constexpr std::string_view c_types =
    "FILE blkcnt64_t blkcnt_t blksize_t caddr_t clock_t clockid_t comparison_fn_t cookie_close_function_t "
    "cookie_io_functions_t cookie_read_function_t cookie_seek_function_t cookie_write_function_t cpu_set_t "
    "daddr_t dev_t div_t double_t drand48_data error_t fd_mask fd_set femode_t fenv_t fexcept_t float_t "
    "fpos64_t fpos_t fpregset_t fsblkcnt64_t fsblkcnt_t fsfilcnt64_t fsfilcnt_t fsid_t gid_t greg_t "
    "gregset_t id_t imaxdiv_t ino64_t ino_t int16_t int32_t int64_t int8_t int_fast16_t int_fast32_t "
    "int_fast64_t int_fast8_t int_least16_t int_least32_t int_least64_t int_least8_t intmax_t intptr_t "
    "itimerspec jmp_buf key_t lconv ldiv_t lldiv_t locale_t loff_t max_align_t mbstate_t mcontext_t mode_t "
    "nlink_t obstack off64_t off_t pid_t ptrdiff_t quad_t random_data register_t rlim64_t rlim_t rlimit "
    "rlimit64 rusage sched_param sig_atomic_t sig_t sigaction sigcontext sigevent sigevent_t sighandler_t "
    "siginfo_t sigjmp_buf sigset_t sigstack sigval sigval_t size_t socklen_t ssize_t stack_t suseconds_t "
    "time_t timer_t timespec timeval timex tm u_char u_int u_int16_t u_int32_t u_int64_t u_int8_t u_long "
    "u_quad_t u_short ucontext_t uid_t uint uint16_t uint32_t uint64_t uint8_t uint_fast16_t uint_fast32_t "
    "uint_fast64_t uint_fast8_t uint_least16_t uint_least32_t uint_least64_t uint_least8_t uintmax_t "
    "uintptr_t ulong useconds_t ushort va_list wctrans_t wctype_t wint_t ";

bool is_listed(std::string_view name, std::string_view list) {
  return (" " + std::string(list)).find(" " + std::string(name) + " ") != std::string::npos;
}

}  // namespace

bool is_c_function(std::string_view name) {
  static constexpr std::array<std::string_view, 11> variants{"_r",  "_l",  "_unlocked", "f",    "l",   "64",
                                                             "f32", "f64", "f128",      "f32x", "f64x"};
  return name.starts_with("pthread_") || name.starts_with("sched_") || is_listed(name, c_functions) ||
         std::ranges::any_of(variants, [&](std::string_view suffix) {
           return name.ends_with(suffix) && is_c_function(name.substr(0, name.size() - suffix.size()));
         });
}

bool is_c_type(std::string_view name) { return is_listed(name, c_types); }

}  // namespace rewrite::backend
