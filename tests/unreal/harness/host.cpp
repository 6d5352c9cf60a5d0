#include "host.h"

#include <dlfcn.h>
#include <stdexcept>
#include <string>

std::unique_ptr<LoadedPlugin> load_plugin(rust::Str path)
{
	// RTLD_NOW makes a function that was declared and never defined fail here, as a link would.
	void* library = dlopen(std::string(path).c_str(), RTLD_NOW | RTLD_LOCAL);
	void* runner = library ? dlsym(library, "StandInRunTest") : nullptr;
	if (!runner)
	{
		throw std::runtime_error(dlerror());
	}
	return std::make_unique<LoadedPlugin>(reinterpret_cast<LoadedPlugin::Runner>(runner));
}

rust::String LoadedPlugin::run_test(rust::Str name, rust::Str folder) const
{
	return rust::String::lossy(runner(std::string(name).c_str(), std::string(folder).c_str()));
}
