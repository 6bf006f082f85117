def verdict(number):
    return all(number % divisor for divisor in range(2, number))


number = int(input("Number: "))
print("Square:", number * number)
print("Atomic" if verdict(number) else "Compound")
