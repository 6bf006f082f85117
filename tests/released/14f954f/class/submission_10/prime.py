def verdict(number):
    return all(number % divisor for divisor in range(2, number))


number = int(input("Number: "))
print("Square:", number * number)
print(number, "is prime" if verdict(number) else "is not prime")
# later
