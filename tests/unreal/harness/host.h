#pragma once

#include "rust/cxx.h"

#include <memory>

class LoadedPlugin
{
public:
	using Runner = const char* (*)(const char* name, const char* folder);
	explicit LoadedPlugin(Runner found) : runner(found) {}
	rust::String run_test(rust::Str name, rust::Str folder) const;

private:
	Runner runner;
};

std::unique_ptr<LoadedPlugin> load_plugin(rust::Str path);
