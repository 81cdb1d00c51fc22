// The parts of ninefold._core, which only the package's own Python code calls.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <stop_token>

namespace ninefold::python {

void BindCalls(nanobind::module_& module);
void BindFiles(nanobind::module_& module);

// Runs `work` without the GIL. If a signal handler raises meanwhile, as Ctrl-C's does, the work is
// stopped and the exception passed on. Work that is `brief` is simply waited for.
void RunReleased(bool brief, const std::function<void(const std::stop_token&)>& work);

}  // namespace ninefold::python
