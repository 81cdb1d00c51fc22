#include "python/module.h"

#include <chrono>
#include <future>

#include "ninefold/ninefold.hpp"

namespace ninefold::python {
namespace {

// Python runs signal handlers only there.
bool OnMainThread() {
  const nanobind::module_ threading = nanobind::module_::import_("threading");
  return threading.attr("main_thread")().attr("ident").equal(threading.attr("get_ident")());
}

}  // namespace

void RunReleased(bool brief, const std::function<void(const std::stop_token&)>& work) {
  if (brief || !OnMainThread()) {
    const nanobind::gil_scoped_release released;
    return work({});
  }
  // The main thread stays free to ask for signals.
  std::stop_source stop;
  std::future<void> done = std::async(std::launch::async, std::cref(work), stop.get_token());
  const auto wait = [&] {
    const nanobind::gil_scoped_release released;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!wait()) {
    if (!stop.stop_requested() && PyErr_CheckSignals() != 0) stop.request_stop();
  }
  if (stop.stop_requested()) throw nanobind::python_error();
  done.get();
}

}  // namespace ninefold::python

NB_MODULE(_core, module) {
  module.attr("version") = ninefold::Version();
  ninefold::python::BindCalls(module);
  ninefold::python::BindFiles(module);
}
