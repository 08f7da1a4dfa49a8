// These functions deal with the limits, priorities and environment of this process.
#pragma once

#include <string>
#include <vector>

namespace parlor::platform {

/// Raises the limit on open files, which is usually 1,024. It also keeps a closed log pipe, or a limit on the size of
/// files, from ending the process.
void prepare_process();

/// Returns how many files and sockets the process may have open at once.
int open_file_limit();

/// After this call, the calling thread gets only about a fifteenth of a core that another thread wants.
void lower_thread_priority();

std::vector<std::string> environment_variable_names();
/// Returns an empty string if the variable is not set.
std::string environment_variable(const std::string& name);

}  // namespace parlor::platform
