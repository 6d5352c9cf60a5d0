#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, RealtimeMesh
template <class T>
class TArrayView
{
public:
	TArrayView() = default;
	TArrayView(T* InData, int32 InCount) : Data(InData), Count(InCount) { check(Count >= 0); }
	template <class C>
		requires requires(C& Other) { static_cast<T*>(Other.GetData()); }
	TArrayView(C&& Other) : Data(Other.GetData()), Count(Other.Num())
	{
	}
	T* GetData() const { return Data; }
	int32 Num() const { return Count; }
	bool IsEmpty() const { return Count == 0; }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Count; }
	T& operator[](int32 Index) const
	{
		check(IsValidIndex(Index));
		return Data[Index];
	}
	T& Last() const { return (*this)[Count - 1]; }
	TArrayView Slice(int32 Index, int32 InCount) const
	{
		check(Index + InCount <= Count);
		return {Data + Index, InCount};
	}
	T* begin() const { return Data; }
	T* end() const { return Data + Count; }

private:
	T* Data = nullptr;
	int32 Count = 0;
};
template <class T>
using TConstArrayView = TArrayView<const T>;
template <class T>
TArrayView<T> MakeArrayView(T* Data, int32 Count)
{
	return {Data, Count};
}

// Seen in: Cesium, VibeUE, RealtimeMesh
template <class T, class S = int32>
class TArray
{
public:
	using ElementType = T;
	TArray() = default;
	TArray(const T* Items, S InCount) { Append(Items, InCount); }
	TArray(std::initializer_list<T> Items) { Append(Items.begin(), S(Items.size())); }
	template <class U>
	explicit TArray(const TArrayView<U>& View)
	{
		Append(View.GetData(), View.Num());
	}
	TArray(const TArray& Other) { Append(Other); }
	TArray(TArray&& Other) { SwapWith(Other); }
	TArray& operator=(TArray Other)
	{
		SwapWith(Other);
		return *this;
	}
	~TArray()
	{
		Reset();
		std::free(static_cast<void*>(Data));
	}

	T* GetData() { return Data; }
	const T* GetData() const { return Data; }
	S Num() const { return Count; }
	S Max() const { return Capacity; }
	bool IsEmpty() const { return Count == 0; }
	bool IsValidIndex(S Index) const { return Index >= 0 && Index < Count; }
	T& operator[](S Index)
	{
		check(Index >= 0 && Index < Count);
		return Data[Index];
	}
	const T& operator[](S Index) const
	{
		check(Index >= 0 && Index < Count);
		return Data[Index];
	}
	T& Last(S Back = 0) { return (*this)[Count - 1 - Back]; }
	const T& Last(S Back = 0) const { return (*this)[Count - 1 - Back]; }
	T* begin() { return Data; }
	T* end() { return Data + Count; }
	const T* begin() const { return Data; }
	const T* end() const { return Data + Count; }

	void Reserve(S Wanted)
	{
		if (Wanted <= Capacity)
			return;
		T* Grown = static_cast<T*>(std::malloc(sizeof(T) * size_t(Wanted)));
		for (S Index = 0; Index < Count; ++Index)
		{
			new (Grown + Index) T(std::move(Data[Index]));
			Data[Index].~T();
		}
		std::free(static_cast<void*>(Data));
		Data = Grown;
		Capacity = Wanted;
	}
	template <class... A>
	S Emplace(A&&... Arguments)
	{
		if (Count == Capacity)
			Reserve(Count * 2 + 4);
		new (Data + Count) T(std::forward<A>(Arguments)...);
		return Count++;
	}
	template <class... A>
	T& Emplace_GetRef(A&&... Arguments)
	{
		const S Index = Emplace(std::forward<A>(Arguments)...);
		return Data[Index];
	}
	S Add(const T& Item)
	{
		check(&Item < Data || &Item >= Data + Capacity);
		return Emplace(Item);
	}
	S Add(T&& Item) { return Emplace(std::move(Item)); }
	T& Add_GetRef(T Item) { return Emplace_GetRef(std::move(Item)); }
	T& AddDefaulted_GetRef() { return Emplace_GetRef(); }
	S AddUnique(const T& Item)
	{
		const S Index = Find(Item);
		return Index == INDEX_NONE ? Add(Item) : Index;
	}
	S Insert(T Item, S Index)
	{
		Add(std::move(Item));
		std::rotate(Data + Index, end() - 1, end());
		return Index;
	}
	void Append(const T* Items, S More)
	{
		check(More >= 0);
		if (Count + More > Capacity)
			Reserve(Count * 2 + More);
		for (S Index = 0; Index < More; ++Index)
			new (Data + Count++) T(Items[Index]);
	}
	void Append(const TArray& Other) { Append(Other.Data, Other.Count); }
	void Init(const T& Item, S Wanted)
	{
		Reset(Wanted);
		while (Count < Wanted)
			new (Data + Count++) T(Item);
	}
	void SetNum(S Wanted, EAllowShrinking = EAllowShrinking::Yes)
	{
		Cut(Wanted);
		Reserve(Wanted);
		while (Count < Wanted)
			new (Data + Count++) T();
	}
	void SetNumZeroed(S Wanted, EAllowShrinking = EAllowShrinking::Yes) { Fill(Wanted, 0); }
	void SetNumUninitialized(S Wanted, EAllowShrinking = EAllowShrinking::Yes) { Fill(Wanted, 0xcd); }
	void Reset(S Slack = 0)
	{
		Cut(0);
		Reserve(Slack);
	}
	void Empty(S Slack = 0) { Reset(Slack); }
	T Pop(EAllowShrinking = EAllowShrinking::Yes)
	{
		T Item = std::move(Last());
		Cut(Count - 1);
		return Item;
	}
	void RemoveAt(S Index)
	{
		check(IsValidIndex(Index));
		std::move(Data + Index + 1, end(), Data + Index);
		Cut(Count - 1);
	}
	void RemoveAtSwap(S Index)
	{
		std::swap((*this)[Index], Last());
		Cut(Count - 1);
	}
	template <class P>
	S RemoveAll(P Test)
	{
		const S Before = Count;
		Cut(S(std::remove_if(begin(), end(), Test) - Data));
		return Before - Count;
	}
	template <class P>
	S RemoveAllSwap(P Test)
	{
		return RemoveAll(Test);
	}
	S Remove(const T& Item)
	{
		return RemoveAll([&](const T& Each) { return Each == Item; });
	}
	S RemoveSwap(const T& Item) { return Remove(Item); }

	template <class P>
	S IndexOfByPredicate(P Test) const
	{
		for (S Index = 0; Index < Count; ++Index)
			if (Test(Data[Index]))
				return Index;
		return INDEX_NONE;
	}
	template <class K>
	S IndexOfByKey(const K& Key) const
	{
		return IndexOfByPredicate([&](const T& Each) { return Each == Key; });
	}
	S Find(const T& Item) const { return IndexOfByKey(Item); }
	template <class K>
	bool Contains(const K& Key) const
	{
		return IndexOfByKey(Key) != INDEX_NONE;
	}
	template <class P>
	bool ContainsByPredicate(P Test) const
	{
		return IndexOfByPredicate(Test) != INDEX_NONE;
	}
	template <class P>
	T* FindByPredicate(P Test)
	{
		const S Index = IndexOfByPredicate(Test);
		return Index < 0 ? nullptr : Data + Index;
	}
	template <class P>
	const T* FindByPredicate(P Test) const
	{
		return const_cast<TArray*>(this)->FindByPredicate(Test);
	}
	// The engine dereferences pointers before it compares them.
	template <class P>
	void Sort(P Less)
	{
		if constexpr (std::is_pointer_v<T>)
			std::stable_sort(begin(), end(), [&](T A, T B) { return Less(*A, *B); });
		else
			std::stable_sort(begin(), end(), Less);
	}
	template <class P>
	void StableSort(P Less)
	{
		Sort(Less);
	}
	void Sort() { Sort(std::less<>()); }
	bool operator==(const TArray& Other) const { return std::equal(begin(), end(), Other.begin(), Other.end()); }

private:
	void Cut(S Wanted)
	{
		check(Wanted >= 0);
		while (Count > Wanted)
			Data[--Count].~T();
	}
	void Fill(S Wanted, int Byte)
	{
		Cut(Wanted);
		Reserve(Wanted);
		if (Wanted > Count)
			std::memset(static_cast<void*>(Data + Count), Byte, sizeof(T) * size_t(Wanted - Count));
		Count = Wanted;
	}
	void SwapWith(TArray& Other)
	{
		std::swap(Data, Other.Data);
		std::swap(Count, Other.Count);
		std::swap(Capacity, Other.Capacity);
	}
	T* Data = nullptr;
	S Count = 0;
	S Capacity = 0;
};
template <class T>
using TArray64 = TArray<T, int64>;
