#pragma once

#include "Editor.h"

// Seen in: Unreal-AI-Landscape
class UActorFactory
{
public:
	/** The engine takes any asset, and there a class is one. */
	AActor* CreateActor(UClass* Class, ULevel*, const FTransform& Transform, const FActorSpawnParameters& Parameters)
	{
		return GEditor->GetEditorWorldContext().World()->SpawnActor(Class, &Transform, Parameters);
	}
};
inline UActorFactory* UEditorEngine::FindActorFactoryForActorClass(const UClass*) const
{
	static UActorFactory Only;
	return &Only;
}
