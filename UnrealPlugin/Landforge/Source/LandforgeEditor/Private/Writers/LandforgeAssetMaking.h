// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "AssetRegistry/AssetRegistryModule.h"
#include "CoreMinimal.h"
#include "ObjectTools.h"
#include "UObject/Package.h"

namespace Landforge
{
/** Shows a new asset in the content browser, and among what is to be saved. */
inline void AnnounceAsset(UObject& Asset)
{
	FAssetRegistryModule::AssetCreated(&Asset);
	Asset.MarkPackageDirty();
}

/** Steps over names that are taken by assets which IsUsable refuses. */
template <class AssetType, class TestType, class FillType>
AssetType* FindOrMakeAsset(const FString& Folder, const FString& BaseName, TestType IsUsable, FillType Fill, bool bAnnounce = true)
{
	for (int32 Attempt = 1;; ++Attempt)
	{
		const FString Name = ObjectTools::SanitizeObjectName(Attempt == 1 ? BaseName : FString::Printf(TEXT("%s_%d"), *BaseName, Attempt));
		const FString PackageName = Folder / Name;
		UObject* Found = LoadObject<UObject>(nullptr, *(PackageName + TEXT(".") + Name), nullptr, LOAD_NoWarn | LOAD_Quiet);
		if (!Found)
		{
			// Undo would leave the asset empty, for the next bake to find.
			const TGuardValue<ITransaction*> OutsideUndo(GUndo, nullptr);
			AssetType* Made = NewObject<AssetType>(CreatePackage(*PackageName), FName(*Name), RF_Public | RF_Standalone | RF_Transactional);
			Fill(*Made);
			if (bAnnounce)
			{
				AnnounceAsset(*Made);
			}
			return Made;
		}
		AssetType* Asset = Cast<AssetType>(Found);
		if (Asset && IsUsable(*Asset))
		{
			return Asset;
		}
	}
}
}
