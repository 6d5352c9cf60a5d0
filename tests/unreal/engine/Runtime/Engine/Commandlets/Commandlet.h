#pragma once

#include "UObject/Object.h"

// Seen in: Houdini, public callers
class UCommandlet : public UObject
{
	STAND_IN_CLASS(UCommandlet, UObject)
	virtual int32 Main(const FString&) { return 0; }
	bool LogToConsole = false;
	bool UseCommandletResultAsExitCode = false;

	/** The process's exit code. */
	int32 StandInRun(const FString& Arguments, bool bAnythingLoggedAnError)
	{
		const int32 Result = Main(Arguments);
		return Result == 0 && bAnythingLoggedAnError && !UseCommandletResultAsExitCode ? 1 : Result;
	}
};
