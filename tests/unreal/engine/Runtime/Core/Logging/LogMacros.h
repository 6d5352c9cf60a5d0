#pragma once

#include "Containers/UnrealString.h"

// Seen in: Cesium
namespace ELogVerbosity
{
enum Type
{
	Fatal = 1,
	Error,
	Warning,
	Display,
	Log,
	Verbose,
	VeryVerbose,
	All = VeryVerbose
};
}

namespace StandIn
{
struct FLogLine
{
	ELogVerbosity::Type Verbosity;
	FString Text;
};
/** What the running test has logged. */
extern TArray<FLogLine> Log;
void AddLogLine(ELogVerbosity::Type Verbosity, const FString& Text);
}

// Seen in: Cesium, VibeUE
#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most)                                                                                                       \
	extern struct FLogCategory##Name                                                                                                                           \
	{                                                                                                                                                          \
	} Name
#define DEFINE_LOG_CATEGORY(Name) FLogCategory##Name Name
#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Most)                                                                                                        \
	static struct FLogCategory##Name                                                                                                                           \
	{                                                                                                                                                          \
	} Name
#define UE_LOG(Category, Level, ...)                                                                                                                           \
	{                                                                                                                                                          \
		(void)&Category;                                                                                                                                       \
		StandIn::AddLogLine(ELogVerbosity::Level, FString::Printf(__VA_ARGS__));                                                                               \
	}
