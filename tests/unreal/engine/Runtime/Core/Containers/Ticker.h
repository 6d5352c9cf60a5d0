#pragma once

#include "CoreMinimal.h"

using FTickerDelegate = TDelegate<bool(float)>;

// Seen in: VibeUE, ue-mcp, Cesium
class FTSTicker
{
public:
	using FDelegateHandle = TWeakPtr<FTickerDelegate>;
	static FTSTicker& GetCoreTicker();
	FDelegateHandle AddTicker(const FTickerDelegate& Delegate, float Delay = 0);
	static void RemoveTicker(FDelegateHandle Handle);
	void Tick(float DeltaTime);
	TArray<TSharedPtr<FTickerDelegate>> StandInTickers;
};
