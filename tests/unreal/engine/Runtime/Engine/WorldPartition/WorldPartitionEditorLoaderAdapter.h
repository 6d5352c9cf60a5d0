#pragma once

#include "WorldPartition/LoaderAdapter/LoaderAdapterShape.h"

// Seen in: LandscapeCombinator, public callers
class UWorldPartitionEditorLoaderAdapter : public UObject
{
	STAND_IN_CLASS(UWorldPartitionEditorLoaderAdapter, UObject)
	FLoaderAdapterShape* GetLoaderAdapter() { return &Shape; }

private:
	FLoaderAdapterShape Shape;
};
