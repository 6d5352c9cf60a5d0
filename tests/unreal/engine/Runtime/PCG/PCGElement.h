#pragma once

#include "CoreMinimal.h"

class UPCGSettings;
struct FPCGContext;

// Seen in: LandscapeCombinator, public callers
class IPCGElement
{
public:
	virtual ~IPCGElement() = default;
	virtual bool CanExecuteOnlyOnMainThread(FPCGContext*) const { return false; }
	virtual bool IsCacheable(const UPCGSettings*) const { return true; }
	bool StandInExecute(FPCGContext* Context) const { return ExecuteInternal(Context); }

protected:
	virtual bool ExecuteInternal(FPCGContext*) const = 0;
};
using FPCGElementPtr = TSharedPtr<IPCGElement>;

// Seen in: LandscapeCombinator
#define PCGE_LOG_C(Verbosity, Mode, Context, Message) Context->StandInErrors += (Message).ToString()
