// Duel::GVL::Waits adds up the time from each thread being ready to run until it has the lock.
#include <ruby.h>
#include <ruby/thread.h>
#include <ruby/version.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

static rb_internal_thread_event_hook_t *hook;
static _Atomic uint64_t began, waited;

#if RUBY_API_VERSION_CODE >= 30300
// Any native thread may report another's event, so the moment is kept on the Ruby thread.
static rb_internal_thread_specific_key_t key;

static uint64_t swap_ready(const rb_internal_thread_event_data_t *data, uint64_t moment) {
  uint64_t before = (uintptr_t)rb_internal_thread_specific_get(data->thread, key);
  rb_internal_thread_specific_set(data->thread, key, (void *)(uintptr_t)moment);
  return before;
}
#else
static _Thread_local uint64_t ready;

static uint64_t swap_ready(const rb_internal_thread_event_data_t *data, uint64_t moment) {
  uint64_t before = ready;
  ready = moment;
  return before;
}
#endif

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

// Runs without the lock. A wait that began before this stretch is not its own.
static void on_event(rb_event_flag_t event, const rb_internal_thread_event_data_t *data, void *unused) {
  uint64_t moment = now();
  if (event == (RUBY_INTERNAL_THREAD_EVENT_READY)) {
    swap_ready(data, moment);
  } else {
    uint64_t since = swap_ready(data, 0);
    if (since >= began && since <= moment) waited += moment - since;
  }
}

static VALUE start(VALUE self) {
  began = now();
  waited = 0;
  if (!hook) hook = rb_internal_thread_add_event_hook(on_event, RUBY_INTERNAL_THREAD_EVENT_READY | RUBY_INTERNAL_THREAD_EVENT_RESUMED, NULL);
  return Qnil;
}

// Returns the nanoseconds waited since start.
static VALUE stop(VALUE self) {
  if (hook) rb_internal_thread_remove_event_hook(hook);
  hook = NULL;
  return ULL2NUM(waited);
}

void Init_duel_gvl(void) {
#if RUBY_API_VERSION_CODE >= 30300
  key = rb_internal_thread_specific_key_create();
#endif
  VALUE waits = rb_define_module_under(rb_path2class("Duel::GVL"), "Waits");
  rb_define_module_function(waits, "start", start, 0);
  rb_define_module_function(waits, "stop", stop, 0);
}
