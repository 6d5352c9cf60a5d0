#pragma once

#include "GameFramework/PlayerController.h"
#include "SceneView.h"

class FViewport;
class UGameViewportClient;

// Seen in: public callers (SActorCanvas.cpp). The matrix has row vectors, and depth 1 at the near plane: Epic API latest.
class ULocalPlayer : public UObject
{
	STAND_IN_CLASS(ULocalPlayer, UObject)
	bool GetProjectionData(FViewport* Viewport, FSceneViewProjectionData& Data) const
	{
		if (!Viewport || !StandInController)
			return false;
		const FRotationMatrix Turn(StandInController->StandInViewRotation);
		const FVector Axes[] = {Turn.GetScaledAxis(EAxis::Y), Turn.GetScaledAxis(EAxis::Z), Turn.GetScaledAxis(EAxis::X)};
		Data.ViewOrigin = StandInController->StandInViewLocation;
		FMatrix View = FMatrix::Identity;
		for (int32 Column = 0; Column < 3; ++Column)
		{
			const FVector& Axis = Axes[Column];
			View.M[0][Column] = Axis.X, View.M[1][Column] = Axis.Y, View.M[2][Column] = Axis.Z;
			View.M[3][Column] = -FVector::DotProduct(Axis, Data.ViewOrigin);
		}
		const bool bOrtho = StandInOrthoWidth > 0;
		const double X = bOrtho ? 2 / StandInOrthoWidth : 1 / FMath::Tan(FMath::DegreesToRadians(StandInFieldOfView) / 2);
		const double Y = X * StandInRect.Width() / StandInRect.Height();
		const FMatrix Perspective{{{X, 0, 0, 0}, {0, Y, 0, 0}, {0, 0, 0, 1}, {0, 0, 10, 0}}};
		const FMatrix Orthographic{{{X, 0, 0, 0}, {0, Y, 0, 0}, {0, 0, -1e-7, 0}, {0, 0, 1, 1}}};
		Data.StandInViewProjection = View * (bOrtho ? Orthographic : Perspective);
		Data.StandInRect = StandInRect;
		return true;
	}
	TObjectPtr<UGameViewportClient> ViewportClient;

	APlayerController* StandInController = nullptr;
	FIntRect StandInRect{0, 0, 2000, 1000};
	double StandInFieldOfView = 90, StandInOrthoWidth = 0;
};
