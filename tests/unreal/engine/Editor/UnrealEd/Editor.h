#pragma once

#include "Engine/Engine.h"
#include "Selection.h"
#include "StandInCore.h"

class UActorFactory;

// Seen in: Gaea2Unreal
struct FWorldContext
{
	UWorld* World() const { return StandInWorld; }
	UWorld* StandInWorld = nullptr;
};

// Seen in: Epic API 5.5, public callers
struct FEditorDelegates
{
	static inline TMulticastDelegate<void(UObject*, const TArray<class AActor*>&)> OnNewActorsPlaced;
};

// Seen in: Gaea2Unreal, VibeUE, ue-mcp, Unreal-AI-Landscape
class UEditorEngine
{
public:
	FWorldContext& GetEditorWorldContext() { return Context; }
	USelection* GetSelectedActors() { return &Selection; }
	UActorFactory* FindActorFactoryForActorClass(const UClass*) const;
	void SelectNone(bool, bool) { Selection.StandInTop.Reset(); }
	void SelectActor(AActor* Actor, bool, bool) { Selection.StandInTop = Actor; }
	// Seen in: public callers
	void MoveViewportCamerasToBox(const FBox& Box, bool) { StandInFramed = Box; }
	void ResetTransaction(const FText&) { StandInUndoSteps = 0; }
	TObjectPtr<UWorld> PlayWorld;
	int32 StandInUndoSteps = 0;
	int32 StandInSaves = 0;
	FBox StandInFramed;

private:
	FWorldContext Context;
	USelection Selection;
};
inline UEditorEngine* GEditor = new UEditorEngine;
inline const bool bStandInEditorResets = StandIn::AfterEachTest([] { *GEditor = {}; });
