#pragma once

#include "HAL/CriticalSection.h"

// Seen in: Cesium, RealtimeMesh
class FScopeLock
{
public:
	explicit FScopeLock(FCriticalSection* InSection) : Section(InSection) { Section->Lock(); }
	~FScopeLock() { Section->Unlock(); }
	UE_NONCOPYABLE(FScopeLock)

private:
	FCriticalSection* Section;
};
