// Runs commands and reports what the operating system charged them. Node cannot: it does not expose wait4, and a
// child's peak memory starts at the size of the process that forked it.
//
// Requests and answers are lines of JSON on descriptor 3. A request is an array of strings, each a letter and then a
// value in hexadecimal: (n)umber of runs, (t)imeout in seconds, (d)irectory, (a)rgument, (e)nvironment entry,
// and the options that launcher.ts describes: (l)inger, (p)ause and (o)utput.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define MAXRSS_UNIT 1
#else
#define MAXRSS_UNIT 1024
#endif

enum { CHANNEL = 3, KEPT_BYTES = 1 << 20, CHUNK_BYTES = 65536, PIPE_BYTES = 1 << 20 };

// Processes are idle once none of them has wanted a core at so many looks in a row, a millisecond apart.
enum { IDLE_LOOKS = 10 };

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
  double timeout, linger, pause;
  int wants_output;
  char *directory, **argv, **env;
};

// Times are in ns. The status and the output are those of the last run.
static struct {
  long long cpu, wall, peak, lingered, looks, busy_looks;
  int status, timed_out, killed_idle, killed_busy;
  size_t written;
} answer;

// A ring with the end of the output. It is shared memory, which does not count towards the size of a forked child.
static unsigned char *kept;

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

static int wants_core(const char *thread) {
  char path[320], stat[128] = "";
  snprintf(path, sizeof path, "%s/stat", thread);
  FILE *file = fopen(path, "r");
  if (!file) return 0;
  char *name_end = fgets(stat, sizeof stat, file) ? strrchr(stat, ')') : NULL;
  fclose(file);
  return name_end && (name_end[2] == 'R' || name_end[2] == 'D');
}

struct family {
  int signalled, busy;
};

// Sends a signal, or 0 for none, to all below `parent`. It counts those that got it, and the threads that were busy.
// That takes in daemons, as Linux hands this process the orphans. Other systems have no /proc, and it finds nothing.
static void signal_below(pid_t parent, int number, struct family *family) {
  char path[320], thread[300];
  snprintf(path, sizeof path, "/proc/%d/task", parent);
  DIR *threads = opendir(path);
  if (!threads) return;
  for (struct dirent *entry; (entry = readdir(threads));) {
    if (entry->d_name[0] == '.') continue;
    snprintf(thread, sizeof thread, "/proc/%d/task/%s", parent, entry->d_name);
    if (number == 0 && parent != getpid()) family->busy += wants_core(thread);
    snprintf(path, sizeof path, "%s/children", thread);
    FILE *children = fopen(path, "r");
    if (!children) continue;
    for (int child; fscanf(children, "%d", &child) == 1;) {
      family->signalled += kill(child, number) == 0;
      signal_below(child, number, family);
    }
    fclose(children);
  }
  closedir(threads);
}

static struct family signal_family(int number) {
  struct family family = {0, 0};
  signal_below(getpid(), number, &family);
  return family;
}

// What one run leaves behind would slow the next, or serve it the other side's code.
static void clear_up(pid_t group) {
  while (kill(-group, SIGKILL) == 0 && reap(-group, NULL, 0) > 0) continue;
  for (pid_t pid; (pid = reap(-1, NULL, WNOHANG)) >= 0;) {
    if (pid > 0) continue;
    if (!signal_family(SIGKILL).signalled) return;
    poll(NULL, 0, 1);
  }
}

// Reads once, keeps the end, and returns what read did.
static ssize_t keep_output(int from) {
  size_t at = answer.written % KEPT_BYTES, room = KEPT_BYTES - at;
  ssize_t got = read(from, kept + at, room < CHUNK_BYTES ? room : CHUNK_BYTES);
  if (got > 0) answer.written += got;
  return got;
}

// Bounded, as a process may be writing as fast as this reads.
static void empty_pipe(int output) {
  for (int reads = 0; reads <= PIPE_BYTES / CHUNK_BYTES + 1 && keep_output(output) > 0; reads++) continue;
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

// Looks whether the command is busy, and then stops it for `pause` times as long as it has just run.
static void interrupt(pid_t group, double pause, long long running_since) {
  answer.looks++;
  answer.busy_looks += signal_family(0).busy > 0;
  if (pause == 0) return;
  kill(-group, SIGSTOP);
  signal_family(SIGSTOP);
  long long stopped = now(), until = stopped + (stopped - running_since) * pause;
  while (!stopping && now() < until) usleep(250);
  signal_family(SIGCONT);
  kill(-group, SIGCONT);
}

// Returns when the child has ended, its time is up, or Duel has gone.
static void attend(pid_t child, int output, int roomy, double deadline, double pause) {
  struct pollfd watched[] = {{wakeups[0], POLLIN, 0}, {output, POLLIN, 0}, {CHANNEL, POLLIN, 0}};
  int longest_ms = pause < 0 ? 60000 : 1;
  for (long long resumed = now(); !stopping && !answer.timed_out;) {
    if (pause >= 0 && now() - resumed >= 1000000) {
      interrupt(child, pause, resumed);
      resumed = now();
    }
    double left_ms = (deadline - now()) / 1e6;
    if (poll(watched, 3, left_ms < 0 ? 0 : left_ms < longest_ms ? (int)left_ms + 1 : longest_ms) < 0) continue;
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

static int has_children(void) {
  pid_t pid;
  while ((pid = reap(-1, NULL, WNOHANG)) > 0) continue;
  return pid == 0;
}

// Waits while the processes that a command left behind are busy. Returns for how long they worked.
static long long linger(pid_t group, int output, double seconds) {
  long long began = now(), ended = began;
  int idle_looks = 0;
  for (int busy = 0; !stopping && idle_looks < IDLE_LOOKS; idle_looks = busy ? 0 : idle_looks + 1) {
    if (!has_children() && kill(-group, 0) < 0) return ended - began;
    busy = signal_family(0).busy > 0;
    if (busy && now() - began >= seconds * 1e9) break;
    empty_pipe(output);
    poll(NULL, 0, 1);
    if (busy) ended = now();
  }
  if (idle_looks == IDLE_LOOKS) answer.killed_idle = 1;
  else answer.killed_busy = 1;
  return ended - began;
}

// Output goes to a pipe, as some programs skip their work when they see that it goes to /dev/null.
static void run(const struct request *request) {
  int output[2];
  open_pipe(output);
  int roomy = enlarge_pipe(output[0]);
  answer.written = 0;
  long long started = now();
  pid_t child = fork();
  if (child < 0) die("fork");
  if (child == 0) become(request, output[1]);
  close(output[1]);
  attend(child, output[0], roomy, started + request->timeout * 1e9, request->pause);
  long long exited = now();
  long long lingered = answer.status || answer.timed_out ? 0 : linger(child, output[0], request->linger);
  answer.wall += exited - started + lingered;
  answer.lingered += lingered;
  clear_up(child);
  empty_pipe(output[0]);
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
  struct request request = {0, 0, 0, -1, 0, "", calloc(fields, sizeof(char *)), calloc(fields, sizeof(char *))};
  if (!request.argv || !request.env) die("calloc");
  for (char *field = strtok(line, "[]\",\n"); field; field = strtok(NULL, "[]\",\n")) {
    char *value = decode(field + 1);
    if (*field == 'n') request.runs = atol(value);
    if (*field == 't') request.timeout = atof(value);
    if (*field == 'l') request.linger = atof(value);
    if (*field == 'p') request.pause = atof(value);
    if (*field == 'o') request.wants_output = 1;
    if (*field == 'd') request.directory = value;
    if (*field == 'a') request.argv[arguments++] = value;
    if (*field == 'e') request.env[entries++] = value;
  }
  return request;
}

static void reply(FILE *to, int wants_output) {
  fprintf(to, "{\"cpu\":%lld,\"wall\":%lld,\"peak\":%lld,\"exit\":%d,\"signal\":%d,\"timedOut\":%s,",
          answer.cpu, answer.wall, answer.peak, WIFEXITED(answer.status) ? WEXITSTATUS(answer.status) : 0,
          WIFSIGNALED(answer.status) ? WTERMSIG(answer.status) : 0, answer.timed_out ? "true" : "false");
  fprintf(to, "\"lingered\":%lld,\"killed\":\"%s\",\"busy\":%f,\"output\":\"", answer.lingered,
          answer.killed_busy ? "busy" : answer.killed_idle ? "idle" : "none",
          answer.looks ? (double)answer.busy_looks / answer.looks : 0);
  if (wants_output || answer.status || answer.timed_out) {
    size_t first = answer.written > KEPT_BYTES ? answer.written - KEPT_BYTES : 0;
    for (size_t i = first; i < answer.written; i++) fprintf(to, "%02x", kept[i % KEPT_BYTES]);
  }
  fputs("\"}\n", to);
  fflush(to);
}

int main(void) {
  FILE *requests = fdopen(CHANNEL, "r"), *answers = fdopen(fcntl(CHANNEL, F_DUPFD_CLOEXEC, CHANNEL), "w");
  if (!requests || !answers) die("descriptor 3");
  fcntl(CHANNEL, F_SETFD, FD_CLOEXEC);
  kept = mmap(NULL, KEPT_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (kept == MAP_FAILED) die("mmap");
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
    if (!stopping) reply(answers, request.wants_output);
    free(request.argv);
    free(request.env);
  }
  free(line);
  return 0;
}
