// Runs commands and reports what the operating system charged them. Node cannot: it does not expose wait4, and a
// child's peak memory starts at the size of the process that forked it.
//
// Requests and answers are lines of JSON on descriptor 3. A request is an array of strings, each a letter and then a
// value in hexadecimal: (n)umber of runs, (t)imeout in seconds, (d)irectory, (a)rgument, (e)nvironment entry.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define MAXRSS_UNIT 1
#else
#define MAXRSS_UNIT 1024
#endif

enum { CHANNEL = 3, KEPT_BYTES = 8192, CHUNK_BYTES = 65536, PIPE_BYTES = 1 << 20 };

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>

static cpu_set_t all_cores;

// Left alone, the scheduler starts commands on each core in turn, which can give one side the slower core all round.
static void keep_to_one_core(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  if (sched_getaffinity(0, sizeof all_cores, &all_cores) == 0) sched_setaffinity(0, sizeof one, &one);
}

static void use_all_cores(void) { sched_setaffinity(0, sizeof all_cores, &all_cores); }
static void adopt_orphans(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }
static int enlarge_pipe(int end) { return fcntl(end, F_SETPIPE_SZ, PIPE_BYTES) > 0; }
#else
static void keep_to_one_core(void) {}
static void use_all_cores(void) {}
static void adopt_orphans(void) {}
static int enlarge_pipe(int end) { return (void)end, 0; }
#endif

struct request {
  long runs;
  double timeout;
  char *directory, **argv, **env;
};

// Times are in ns. The status and the output are those of the last run.
static struct {
  long long cpu, wall, peak;
  int status, timed_out;
  size_t length;
  unsigned char output[KEPT_BYTES];
} answer;

extern char **environ;
static int wakeups[2];
static volatile sig_atomic_t stopping;

static void die(const char *what) {
  perror(what);
  exit(1);
}

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void open_pipe(int ends[2]) {
  if (pipe(ends) < 0) die("pipe");
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

static void on_signal(int number) {
  int saved = errno;
  if (number == SIGTERM) stopping = 1;
  if (write(wakeups[1], "", 1) < 0) errno = saved;
}

// Waits as wait4 does, and charges the process that ended to the answer.
static pid_t reap(pid_t which, int *status, int flags) {
  struct rusage usage;
  pid_t pid = wait4(which, status, flags, &usage);
  if (pid <= 0) return pid;
  answer.cpu += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000LL;
  answer.cpu += (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000LL;
  long long peak = (long long)usage.ru_maxrss * MAXRSS_UNIT;
  if (peak > answer.peak) answer.peak = peak;
  return pid;
}

// Linux hands this process the daemons that left the command's group. Returns whether any was killed.
static int kill_adopted(void) {
  FILE *children = fopen("/proc/thread-self/children", "r");
  int pid, killed = 0;
  if (!children) return 0;
  while (fscanf(children, "%d", &pid) == 1) killed |= kill(pid, SIGKILL) == 0;
  fclose(children);
  return killed;
}

// What one run leaves behind would slow the next, or serve it the other side's code.
static void clear_up(pid_t group) {
  while (kill(-group, SIGKILL) == 0 && reap(-group, NULL, 0) > 0) continue;
  for (pid_t pid; (pid = reap(-1, NULL, WNOHANG)) >= 0;) {
    if (pid > 0) continue;
    if (!kill_adopted()) return;
    reap(-1, NULL, 0);
  }
}

// Reads once, keeps the end, and returns what read did.
static ssize_t keep_output(int from) {
  static unsigned char chunk[CHUNK_BYTES];
  ssize_t got = read(from, chunk, sizeof chunk);
  if (got <= 0) return got;
  size_t fresh = got < KEPT_BYTES ? (size_t)got : KEPT_BYTES;
  size_t old = answer.length + fresh > KEPT_BYTES ? KEPT_BYTES - fresh : answer.length;
  memmove(answer.output, answer.output + answer.length - old, old);
  memcpy(answer.output + old, chunk + got - fresh, fresh);
  answer.length = old + fresh;
  return got;
}

static void become(const struct request *request, int output) {
  setpgid(0, 0);
  use_all_cores();
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  environ = request->env;
  if (chdir(request->directory) == 0) execvp(request->argv[0], request->argv);
  perror(request->argv[0]);
  _exit(127);
}

static int has_ended(pid_t child) {
  char signals[64];
  int status;
  if (read(wakeups[0], signals, sizeof signals) <= 0) return 0;
  for (pid_t pid; (pid = reap(-1, &status, WNOHANG)) > 0;) {
    if (pid != child) continue;
    answer.status = status;
    return 1;
  }
  return 0;
}

// Returns when the child has ended, its time is up, or Duel has gone.
static void attend(pid_t child, int output, int roomy, double deadline) {
  struct pollfd watched[] = {{wakeups[0], POLLIN, 0}, {output, POLLIN, 0}, {CHANNEL, POLLIN, 0}};
  while (!stopping && !answer.timed_out) {
    double left_ms = (deadline - now()) / 1e6;
    if (poll(watched, 3, left_ms < 0 ? 0 : left_ms < 60000 ? (int)left_ms + 1 : 60000) < 0) continue;
    if (watched[0].revents && has_ended(child)) return;
    ssize_t got = watched[1].revents ? keep_output(output) : -1;
    if (got == 0) watched[1].fd = -1;
    // A command pays for each time that it wakes its reader, so small writes are left to gather for a millisecond.
    if (roomy && got > 0 && got < CHUNK_BYTES / 2) poll(watched, 1, 1);
    if (watched[2].revents) stopping = 1;
    answer.timed_out = left_ms < 0;
  }
  kill(child, SIGKILL);
}

// Output goes to a pipe, as some programs skip their work when they see that it goes to /dev/null.
static void run(const struct request *request) {
  int output[2];
  open_pipe(output);
  int roomy = enlarge_pipe(output[0]);
  answer.length = 0;
  long long started = now();
  pid_t child = fork();
  if (child < 0) die("fork");
  if (child == 0) become(request, output[1]);
  close(output[1]);
  attend(child, output[0], roomy, started + request->timeout * 1e9);
  answer.wall += now() - started;
  clear_up(child);
  // Bounded, as a process that could not be killed may still be writing.
  for (int reads = 0; reads <= PIPE_BYTES / CHUNK_BYTES && keep_output(output[0]) > 0; reads++) continue;
  close(output[0]);
}

static int digit(char hex) { return hex <= '9' ? hex - '0' : hex - 'a' + 10; }

static char *decode(char *hex) {
  char *to = hex;
  for (char *from = hex; from[0] && from[1]; from += 2) *to++ = (char)(digit(from[0]) * 16 + digit(from[1]));
  *to = 0;
  return hex;
}

static struct request parse(char *line) {
  size_t fields = 2, arguments = 0, entries = 0;
  for (char *at = line; *at; at++) fields += *at == ',';
  struct request request = {0, 0, "", calloc(fields, sizeof(char *)), calloc(fields, sizeof(char *))};
  if (!request.argv || !request.env) die("calloc");
  for (char *field = strtok(line, "[]\",\n"); field; field = strtok(NULL, "[]\",\n")) {
    char *value = decode(field + 1);
    if (*field == 'n') request.runs = atol(value);
    if (*field == 't') request.timeout = atof(value);
    if (*field == 'd') request.directory = value;
    if (*field == 'a') request.argv[arguments++] = value;
    if (*field == 'e') request.env[entries++] = value;
  }
  return request;
}

static void reply(FILE *to) {
  fprintf(to, "{\"cpu\":%lld,\"wall\":%lld,\"peak\":%lld,\"exit\":%d,\"signal\":%d,\"timedOut\":%s,\"output\":\"",
          answer.cpu, answer.wall, answer.peak, WIFEXITED(answer.status) ? WEXITSTATUS(answer.status) : 0,
          WIFSIGNALED(answer.status) ? WTERMSIG(answer.status) : 0, answer.timed_out ? "true" : "false");
  if (answer.status || answer.timed_out) {
    for (size_t i = 0; i < answer.length; i++) fprintf(to, "%02x", answer.output[i]);
  }
  fputs("\"}\n", to);
  fflush(to);
}

int main(void) {
  FILE *requests = fdopen(CHANNEL, "r"), *answers = fdopen(fcntl(CHANNEL, F_DUPFD_CLOEXEC, CHANNEL), "w");
  if (!requests || !answers) die("descriptor 3");
  fcntl(CHANNEL, F_SETFD, FD_CLOEXEC);
  open_pipe(wakeups);
  fcntl(wakeups[1], F_SETFL, O_NONBLOCK);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
  sigaction(SIGCHLD, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  adopt_orphans();
  keep_to_one_core();

  char *line = NULL;
  size_t size = 0;
  while (!stopping && getline(&line, &size, requests) > 0) {
    struct request request = parse(line);
    memset(&answer, 0, sizeof answer);
    for (long i = 0; i < request.runs && !answer.status && !answer.timed_out && !stopping; i++) run(&request);
    if (!stopping) reply(answers);
    free(request.argv);
    free(request.env);
  }
  free(line);
  return 0;
}
