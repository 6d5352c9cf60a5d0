#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, RealtimeMesh
enum class ESPMode : uint8
{
	NotThreadSafe,
	ThreadSafe
};

// Seen in: Cesium, VibeUE
template <class T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedRef
{
public:
	explicit TSharedRef(std::shared_ptr<T> Pointer) : StandInPointer(std::move(Pointer)) { check(StandInPointer); }
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TSharedRef(const TSharedRef<U, Mode>& Other) : StandInPointer(Other.StandInPointer)
	{
	}
	TSharedRef(const TSharedRef&) = default;
	TSharedRef& operator=(const TSharedRef&) = default;
	T& Get() const { return *StandInPointer; }
	T& operator*() const { return *StandInPointer; }
	T* operator->() const { return StandInPointer.get(); }
	std::shared_ptr<T> StandInPointer;
};

// Seen in: Cesium, VibeUE
template <class T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedPtr
{
public:
	TSharedPtr(std::nullptr_t = nullptr) {}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TSharedPtr(const TSharedRef<U, Mode>& Other) : StandInPointer(Other.StandInPointer)
	{
	}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TSharedPtr(const TSharedPtr<U, Mode>& Other) : StandInPointer(Other.StandInPointer)
	{
	}
	T* Get() const { return StandInPointer.get(); }
	T& operator*() const
	{
		check(IsValid());
		return *Get();
	}
	T* operator->() const
	{
		check(IsValid());
		return Get();
	}
	bool IsValid() const { return Get() != nullptr; }
	explicit operator bool() const { return IsValid(); }
	bool operator==(const TSharedPtr& Other) const { return Get() == Other.Get(); }
	void Reset() { StandInPointer.reset(); }
	TSharedRef<T, Mode> ToSharedRef() const { return TSharedRef<T, Mode>(StandInPointer); }
	std::shared_ptr<T> StandInPointer;
};

// Seen in: Cesium, RealtimeMesh
template <class T, ESPMode Mode = ESPMode::ThreadSafe>
class TWeakPtr
{
public:
	TWeakPtr(std::nullptr_t = nullptr) {}
	template <class U>
	TWeakPtr(const TSharedRef<U, Mode>& Other) : Pointer(Other.StandInPointer)
	{
	}
	template <class U>
	TWeakPtr(const TSharedPtr<U, Mode>& Other) : Pointer(Other.StandInPointer)
	{
	}
	TSharedPtr<T, Mode> Pin() const
	{
		TSharedPtr<T, Mode> Pinned;
		Pinned.StandInPointer = Pointer.lock();
		return Pinned;
	}
	bool IsValid() const { return !Pointer.expired(); }
	void Reset() { Pointer.reset(); }

private:
	std::weak_ptr<T> Pointer;
};

// Seen in: Cesium, RealtimeMesh
template <class T, ESPMode Mode = ESPMode::ThreadSafe>
class TSharedFromThis : public std::enable_shared_from_this<T>
{
public:
	TSharedRef<T, Mode> AsShared() { return TSharedRef<T, Mode>(this->weak_from_this().lock()); }
	TSharedRef<const T, Mode> AsShared() const { return TSharedRef<const T, Mode>(this->weak_from_this().lock()); }

protected:
	template <class U>
	static TSharedRef<U, Mode> SharedThis(U* This)
	{
		return TSharedRef<U, Mode>(std::static_pointer_cast<U>(This->AsShared().StandInPointer));
	}
};
template <class T, ESPMode Mode = ESPMode::ThreadSafe, class... A>
TSharedRef<T, Mode> MakeShared(A&&... Arguments)
{
	return TSharedRef<T, Mode>(std::shared_ptr<T>(new T(std::forward<A>(Arguments)...)));
}
template <class T>
TSharedRef<T> MakeShareable(T* Object)
{
	return TSharedRef<T>(std::shared_ptr<T>(Object));
}
template <class T, class D>
TSharedRef<T> MakeShareable(T* Object, D Deleter)
{
	return TSharedRef<T>(std::shared_ptr<T>(Object, Deleter));
}

// Seen in: Cesium, RealtimeMesh
template <class T, class D = std::default_delete<T>>
class TUniquePtr
{
public:
	TUniquePtr(std::nullptr_t = nullptr) {}
	explicit TUniquePtr(T* Object) : Pointer(Object) {}
	T* Get() const { return Pointer.get(); }
	T& operator*() const
	{
		check(IsValid());
		return *Get();
	}
	T* operator->() const
	{
		check(IsValid());
		return Get();
	}
	bool IsValid() const { return Get() != nullptr; }
	explicit operator bool() const { return IsValid(); }
	void Reset(T* Object = nullptr) { Pointer.reset(Object); }
	T* Release() { return Pointer.release(); }

private:
	std::unique_ptr<T, D> Pointer;
};
template <class T, class... A>
TUniquePtr<T> MakeUnique(A&&... Arguments)
{
	return TUniquePtr<T>(new T(std::forward<A>(Arguments)...));
}
