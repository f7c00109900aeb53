// Usage: tracer LOG PROGRAM [ARGUMENT...]. Runs a program on Linux, ends as it does, and logs what its processes did.
//
// An entry of the log is a letter, a process id, a space and a value, and it ends with a null byte:
//   p  the id of its parent                        x  a program that it executed
//   a  an argument of that program                 s  a variable of that program, such as PYTHONPATH or RUBYLIB
//   r  a file that it opened for reading           b  it wrote to a pipe that had no reader
//   i  what it made its standard input             o  what it made its standard output
//   e  its exit status, or minus the signal that killed it
// The log stays empty if the system does not allow tracing.
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// These come from the kernel's headers, which not every system with a compiler has.
enum { LOAD_WORD = 0x20, JUMP_IF_EQUAL = 0x15, RETURN = 0x06, FILTER_MODE = 2 };
enum { ALLOW = 0x7fff0000, TRACE = 0x7ff00000, FAIL_WITH = 0x50000 };
enum { GET_SYSCALL_INFO = 0x420e, EVENT_STOP = 128, IO_URING_SETUP = 425, OPENAT2 = 437 };
struct instruction { uint16_t code; uint8_t if_true, if_false; uint32_t operand; };
struct filter { unsigned short length; struct instruction *instructions; };
struct syscall_exit { uint64_t header[3]; int64_t result; };

#define ON(call, action) {JUMP_IF_EQUAL, 0, 1, call}, {RETURN, 0, 0, action}

static FILE *entries;

// Only the calls that return a descriptor of interest stop the program, so it runs at nearly its usual speed.
static int filter_calls(void) {
  struct instruction instructions[] = {
    {LOAD_WORD, 0, 0, 0},
#ifdef SYS_open
    ON(SYS_open, TRACE), ON(SYS_dup2, TRACE),
#endif
    ON(SYS_openat, TRACE), ON(OPENAT2, TRACE), ON(SYS_dup3, TRACE),
    // Files opened through io_uring would go unseen. Runtimes do without it where it is missing.
    ON(IO_URING_SETUP, FAIL_WITH | ENOSYS),
    {RETURN, 0, 0, ALLOW},
  };
  struct filter filter = {sizeof instructions / sizeof *instructions, instructions};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, FILTER_MODE, &filter, 0, 0) == 0;
}

static const char *in_proc(pid_t thread, const char *name) {
  static char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", thread, name);
  return path;
}

static pid_t process_of(pid_t thread) {
  FILE *status = fopen(in_proc(thread, "status"), "r");
  char line[128];
  if (!status) return thread;
  while (fgets(line, sizeof line, status) && sscanf(line, "Tgid: %d", &thread) != 1) continue;
  fclose(status);
  return thread;
}

static void log_text(char letter, pid_t pid, const char *value) { fprintf(entries, "%c%d %s%c", letter, pid, value, 0); }
static void log_number(char letter, pid_t pid, int value) { fprintf(entries, "%c%d %d%c", letter, pid, value, 0); }

static void log_link(char letter, pid_t thread, const char *name) {
  char target[PATH_MAX] = "";
  if (readlink(in_proc(thread, name), target, sizeof target - 1) > 0) log_text(letter, process_of(thread), target);
}

static int is_search_path(const char *variable) {
  const char *equals = strchr(variable, '=');
  return equals && equals - variable > 4 && (!strncmp(equals - 4, "PATH", 4) || !strncmp(equals - 3, "LIB", 3));
}

// Logs the strings of a list in /proc, or with `wanted`, those that it accepts.
static void log_list(char letter, pid_t pid, const char *name, int (*wanted)(const char *)) {
  FILE *list = fopen(in_proc(pid, name), "r");
  char *item = NULL;
  size_t size = 0;
  if (!list) return;
  while (getdelim(&item, &size, 0, list) > 0) {
    if (!wanted || wanted(item)) log_text(letter, pid, item);
  }
  free(item);
  fclose(list);
}

static void log_descriptor(pid_t thread) {
  struct syscall_exit call = {.result = -1};
  ptrace((int)GET_SYSCALL_INFO, thread, (void *)sizeof call, &call);
  if (call.result < 0) return;
  char name[32];
  snprintf(name, sizeof name, "fd/%d", (int)call.result);
  if (call.result <= STDOUT_FILENO) log_link("io"[call.result], thread, name);
  // The permissions of a descriptor's link show how it was opened.
  struct stat link, file;
  const char *path = in_proc(thread, name);
  if (lstat(path, &link) < 0 || stat(path, &file) < 0) return;
  if (link.st_mode & S_IRUSR && S_ISREG(file.st_mode)) log_link('r', thread, name);
}

// Logs why a thread stopped, and lets it go on as it would have without a tracer.
static void resume(pid_t thread, int status) {
  int event = status >> 16, request = PTRACE_CONT;
  long number = WSTOPSIG(status), delivered = 0;
  unsigned long child;
  if (event == PTRACE_EVENT_SECCOMP) {
    request = PTRACE_SYSCALL;
  } else if (event == PTRACE_EVENT_EXEC) {
    log_link('x', thread, "exe");
    log_list('a', thread, "cmdline", NULL);
    log_list('s', thread, "environ", is_search_path);
  } else if (event == EVENT_STOP) {
    if (number != SIGTRAP) request = PTRACE_LISTEN;
  } else if (event) {
    int known = ptrace(PTRACE_GETEVENTMSG, thread, 0, &child) == 0;
    if (known && process_of(child) == (pid_t)child) log_number('p', child, process_of(thread));
  } else if (number == (SIGTRAP | 0x80)) {
    log_descriptor(thread);
  } else {
    // A tracer is told of this signal even when the program ignores it and gets EPIPE.
    if (number == SIGPIPE) log_text('b', process_of(thread), "");
    delivered = number;
  }
  fflush(entries);
  ptrace(request, thread, 0, (void *)delivered);
}

static pid_t start(char **argv) {
  long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
                 PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
  int gate[2];
  char go;
  if (pipe(gate) < 0) exit(126);
  pid_t child = fork();
  if (child == 0) {
    close(gate[1]);
    if (read(gate[0], &go, 1) == 1 && close(gate[0]) == 0 && filter_calls()) execvp(argv[0], argv);
    _exit(126);
  }
  if (child < 0 || ptrace(PTRACE_SEIZE, child, 0, (void *)options) < 0 || write(gate[1], "", 1) < 0) exit(126);
  return child;
}

int main(int argc, char **argv) {
  if (argc < 3 || !(entries = fopen(argv[1], "we"))) return 126;
  pid_t first = start(argv + 2);
  // A signal to the whole group is meant for the program, which may need time to tidy up.
  signal(SIGTERM, SIG_IGN);
  int status;
  for (pid_t thread; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    if (WIFSTOPPED(status)) {
      resume(thread, status);
      continue;
    }
    int ending = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    log_number('e', thread, ending);
    if (thread == first) return ending < 0 ? 128 - ending : ending;
  }
  return 126;
}
